import type { User } from './definition.ts'

/** A user as a person types one: an id, or the whole user as JSON. Nothing if that gives no id. */
export function readUser(text: string): User | undefined {
  try {
    const user = /^\s*[{[]/.test(text) ? JSON.parse(text) : { id: text }
    return typeof user.id === 'string' && user.id ? user : undefined
  } catch {
    // The parser's own message quotes the text, which may hold a credential.
    return undefined
  }
}

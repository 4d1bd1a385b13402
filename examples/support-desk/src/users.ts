// Put your own sign-in here. The rest of the app needs only `userOf` and `userById`.
import type { User } from '@x/dsh-tools'
import { sign, verify } from 'hono/jwt'
import { parse } from 'hono/utils/cookie'

declare module '@x/dsh-tools' {
  interface User {
    role?: 'customer' | 'manager'
  }
}

const USERS: User[] = [
  { id: 'ada', role: 'customer' },
  { id: 'bo', role: 'customer' },
  { id: 'max', role: 'manager' },
]
// Anyone can read these two, which is why the server listens only on 127.0.0.1.
const PASSWORD = 'demo'
const SECRET = 'the secret of the demo'
const DAY_IN_SECONDS = 86_400

export const userById = (id: unknown): User | undefined => USERS.find((user) => user.id === id)

/** A token, if the password is right. */
export async function signIn(id: string, password: string): Promise<string | undefined> {
  if (!userById(id) || password !== PASSWORD) return undefined
  return sign({ sub: id, exp: Math.floor(Date.now() / 1000) + DAY_IN_SECONDS }, SECRET)
}

/** A browser sends the token as a cookie, and an MCP client as a header. */
export async function userOf({ headers }: Request): Promise<User | undefined> {
  const token = headers.get('authorization')?.replace('Bearer ', '') ?? parse(headers.get('cookie') ?? '').token
  const claims = await verify(token ?? '', SECRET, 'HS256').catch(() => undefined)
  return userById(claims?.sub)
}

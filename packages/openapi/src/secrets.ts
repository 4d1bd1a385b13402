// Keeps credentials out of results. Servers quote them in errors, in links to a next page, and in echoes.
import type { JsonObject } from '@x/dsh-tools'
import { refuse } from './request/styles.ts'

/** Anything shorter turns up in ordinary data, which must not be altered. */
const MIN_LENGTH = 8

export type Secret = [name: string, value: string]
export type Hide = (text: string) => string

/** The mark names its setting, so that a person can tell why a value is gone. */
const markOf = (name: string): string => `[hidden ${name}]`

export function hiderOf(secrets: readonly Secret[]): Hide {
  const names = new Map(secrets.flatMap(([name, value]) => partsOf(value).map((part) => [part, name] as const)))
  const long = [...names].filter(([part]) => part.length >= MIN_LENGTH).sort(([a], [b]) => b.length - a.length)
  const rules = long.map(([part, name]) => [new RegExp(part.replace(/\W/gu, spellingsOf), 'g'), markOf(name)] as const)
  return (text) => rules.reduce((rest, [pattern, mark]) => rest.replace(pattern, () => mark), text)
}

/** A record that is read, edited and written back would lose its real value to the mark. */
export function refuseMarks(args: JsonObject, secrets: readonly Secret[]): void {
  const text = secrets.length ? JSON.stringify(args) : ''
  const mark = secrets.map(([name]) => markOf(name)).find((each) => text.includes(each))
  if (mark) refuse(mark, 'this stands for a value that you were not shown, so leave out the field that holds it')
}

/** A secret whole, and as a server may quote it: without its scheme or its user, or one cookie alone. */
const partsOf = (secret: string): string[] => [
  secret.trim(),
  ...secret.split('; ').map((part) => part.replace(/^\w+ |^[^:]*:|^[\w.-]+=(?=[^=])/, '').trim()),
]

/** A pattern for one character, as itself or as a URL, JSON or HTML escapes it. */
function spellingsOf(character: string): string {
  const code = character.codePointAt(0) as number
  const units = character.split('').map((unit) => unit.charCodeAt(0).toString(16).padStart(4, '0'))
  const anyCase = (hex: string): string => hex.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`)
  const spellings = [
    units.map((unit) => `\\\\u${anyCase(unit)}`).join(''),
    anyCase(Buffer.from(character).toString('hex').replace(/../g, '%$&')),
    `&#0*${code};|&#x0*${anyCase(code.toString(16))};|&(?:amp|lt|gt|quot|apos);`,
    `\\\\?${units.map((unit) => `\\u${unit}`).join('')}`,
  ]
  return `(?:${spellings.join('|')}${character === ' ' ? '|\\+' : ''})`
}

// What a case is, and the check of its shape.
import { type Json, type JsonObject, nearest } from '@x/dsh-tools'
import { isRecord } from '@x/dsh-tools/internal'
import { ConfigError } from '@x/host'

export interface ExpectedCall {
  name: string
  /** These keys must match, at any depth. The model may add others. */
  arguments?: JsonObject
  /** What the model is told. */
  result?: Json
}

export interface EvalCase {
  ask: string
  /** In order. Empty if no tool should be called. */
  calls: readonly ExpectedCall[]
  /** The case ends as soon as these calls are made, whatever the model would do next. */
  openEnded?: boolean
  /** Names the place of a key of the case, for messages. */
  locate?(path: readonly PropertyKey[]): string
}

export type LocatedCase = EvalCase & Required<Pick<EvalCase, 'locate'>>
type Locate = LocatedCase['locate']

const CASE_KEYS = ['ask', 'calls', 'openEnded']
const CALL_KEYS = ['name', 'arguments', 'result']
const OTHER_WORDS = new Map(
  Object.entries({
    prompt: 'ask',
    question: 'ask',
    expect: 'calls',
    tool: 'name',
    args: 'arguments',
    returns: 'result',
  }),
)

export function checkCase(given: unknown, locate: Locate): LocatedCase {
  const mistake = (path: PropertyKey[], problem: string): Error => new ConfigError(`${locate(path)}: ${problem}`)
  const checkKeys = (holder: object, known: string[], path: PropertyKey[], otherwise: string): void => {
    const stray = Object.keys(holder).find((key) => !known.includes(key))
    if (stray === undefined) return
    const other = OTHER_WORDS.get(stray) ?? ''
    const meant = known.includes(other) ? other : nearest(stray, known)
    const isMisplaced = [...CASE_KEYS, ...CALL_KEYS].includes(stray)
    const hint = isMisplaced ? 'Check its indentation.' : meant ? `Did you mean "${meant}"?` : otherwise
    throw mistake([...path, stray], `"${stray}" is not a key of a ${path.length ? 'call' : 'case'}. ${hint}`)
  }

  if (!isRecord(given))
    throw mistake([], `a case has "ask" and "calls", but this is ${JSON.stringify(given)}.${spaceHint(given)}`)
  checkKeys(given, CASE_KEYS, [], 'A case has "ask" and "calls".')
  const { ask, calls, openEnded } = given
  if (typeof ask !== 'string' || !ask.trim()) {
    const hint = ask && typeof ask === 'object' ? ' Put it in quotes.' : ''
    throw mistake(['ask'], `"ask" must be the text that a user would send.${hint}`)
  }
  if (calls === undefined || calls === null)
    throw mistake(['calls'], 'this case needs "calls". If no tool should be called, write "calls: []".')
  if (!Array.isArray(calls)) throw mistake(['calls'], '"calls" is a list. Start each call with "- name:".')
  if (openEnded !== undefined && (typeof openEnded !== 'boolean' || (openEnded && !calls.length)))
    throw mistake(['openEnded'], '"openEnded" is true or false, and needs a call to end on.')
  for (const [index, call] of calls.entries()) {
    const path = ['calls', index]
    if (!isRecord(call))
      throw mistake(path, `a call is written "- name: TOOL", but this is ${JSON.stringify(call)}.${spaceHint(call)}`)
    checkKeys(call, CALL_KEYS, path, 'What the tool is sent goes under "arguments".')
    if (typeof call.name !== 'string') throw mistake([...path, 'name'], 'this call needs the "name" of a tool.')
    if (!isRecord(call.arguments ?? {}))
      throw mistake([...path, 'arguments'], `"arguments" is a map, such as { id: 7 }.${spaceHint(call.arguments)}`)
  }
  const expected = (calls as ExpectedCall[]).map((call) => ({ ...call, arguments: call.arguments ?? {} }))
  return { ask, calls: expected, ...(openEnded && { openEnded }), locate }
}

/** YAML reads `id:7` as one word. */
export function spaceHint(text: unknown): string {
  if (typeof text !== 'string') return ''
  if (/^[\w-]+：/.test(text)) return ' That is a full-width colon. Write ":" and a space after a key.'
  return /^[\w-]+:\S/.test(text) ? ' Write ":" and a space after a key.' : ''
}

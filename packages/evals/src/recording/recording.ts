// The stored file of a model's replies.
import { accessSync, constants, existsSync, mkdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { messageOf, textOf } from '@x/dsh-tools'
import { isRecord } from '@x/dsh-tools/internal'
import { ConfigError } from '@x/host'
import type { Usage } from '@x/llm'
import { readStored, writeStored } from '@x/storage'
import type { EvalCase } from '../cases/case.ts'
import type { Reply, RunOutcome } from '../run/run-case.ts'
import type { Portable } from './portable.ts'
import { hashOf, type Setup } from './setup.ts'

const VERSION = 1

export interface StoredReply {
  text?: string
  /** `arguments` is JSON text as the model wrote it, which may be broken. */
  calls?: { name: string; arguments: string }[]
  usage?: Usage | undefined
  isCutOff?: true
}

export interface StoredRun {
  replies: StoredReply[]
  /** The code of the failure that came after these replies. Its message may name a server, so it is left out. */
  failure?: string | undefined
}

export interface Recording {
  setup: Setup
  /** `results` is a hash of what the case tells the model. */
  cases: { ask: string; results: string; runs: StoredRun[] }[]
}

export const resultsOf = ({ calls }: EvalCase): string =>
  hashOf(JSON.stringify(calls.flatMap(({ result }, index) => (result === undefined ? [] : [index, result]))))

export function readRecording(file: string): Recording {
  let stored: Partial<Recording> | undefined
  try {
    stored = readStored<Recording>(file, VERSION)
  } catch (error) {
    throw new ConfigError(`${file} is not a recording that can be read. ${messageOf(error)}`)
  }
  if (!stored) throw new ConfigError(`${file}: there is no such recording. Make it with --record.`)
  const { setup, cases } = stored
  const hasRuns = (each: Recording['cases'][number]): boolean =>
    Array.isArray(each?.runs) && each.runs.every((run) => Array.isArray(run?.replies))
  if (isRecord(setup?.tools) && isRecord(setup.prompt) && Array.isArray(cases) && cases.every(hasRuns))
    return { setup, cases }
  throw new ConfigError(`${file} is not a recording of an eval.`)
}

/** Done before any request is paid for. A slip of the hand must not write over a file of cases. */
export function prepareToRecord(file: string): void {
  try {
    if (existsSync(file)) readRecording(file)
  } catch {
    throw new ConfigError(
      `${file} exists and is not a recording, so it was left alone. Name another file, or delete it.`,
    )
  }
  try {
    mkdirSync(dirname(file), { recursive: true })
    accessSync(dirname(file), constants.W_OK)
  } catch (error) {
    throw new ConfigError(`${file} cannot be written: ${messageOf(error)}`)
  }
}

export function writeRecording(
  file: string,
  { setup, portable }: { setup: Setup; portable: Portable },
  cases: readonly EvalCase[],
  runs: readonly RunOutcome[][],
): void {
  const stored = cases.map((each, index) => {
    const known = JSON.stringify([each.ask, each.calls])
    const store = (reply: Reply): StoredReply => storedReply(reply, (text) => portable.mask(text, known))
    return {
      ask: each.ask,
      results: resultsOf(each),
      runs: (runs[index] ?? []).map(({ replies, failure }) => ({
        replies: replies.map(store),
        failure: failure?.code,
      })),
    }
  })
  writeStored(file, VERSION, { setup, cases: stored } satisfies Recording)
}

/** Reasoning, ids and a provider's own data play no part in a score, and are left out. */
function storedReply({ content, usage, isCutOff }: Reply, mask: (text: string) => string): StoredReply {
  const text = mask(textOf(content.filter(({ type }) => type === 'text')))
  const calls = content.flatMap((block) =>
    block.type === 'tool-call' ? { name: block.name, arguments: mask(block.arguments) } : [],
  )
  return { ...(text && { text }), ...(calls.length > 0 && { calls }), usage, ...(isCutOff && { isCutOff }) }
}

import { appendFileSync, existsSync, mkdirSync, readFileSync, truncateSync } from 'node:fs'
import { dirname } from 'node:path'
import { ConfigError } from '@x/host'
import { checkCase, type EvalCase } from './case.ts'
import { readCases } from './read.ts'

/** One case as an item of a YAML list. */
export async function formatCase({ locate: _, ...given }: EvalCase): Promise<string> {
  const { Document } = await import('yaml')
  const { ask, calls, openEnded } = checkCase(given, () => 'The case')
  const document = new Document([{ ask, calls, openEnded }], { aliasDuplicateObjects: false })
  for (const index of calls.keys())
    Object.assign(document.getIn([0, 'calls', index, 'arguments']) as object, { flow: true })
  return document.toString({ lineWidth: 0 })
}

let lastAppend: Promise<unknown> = Promise.resolve()

/** Adds a case to the end of a file, and leaves the rest as it was typed. Resolves to the number of its cases. */
export function appendCase(file: string, given: EvalCase): Promise<number> {
  const appending = lastAppend.then(() => append(file, given))
  lastAppend = appending.catch(() => {})
  return appending
}

async function append(file: string, given: EvalCase): Promise<number> {
  const exists = existsSync(file)
  const count = exists ? (await readCases(file)).length : 0
  const before = exists ? readFileSync(file) : Buffer.alloc(0)
  const text = before.toString()
  const indent = /^( *)- /m.exec(text)?.[1] ?? ''
  const item = (await formatCase(given)).replace(/^(?=.)/gm, indent)
  const added = /(^|\n)$/.test(text) ? item : `\n${item}`
  mkdirSync(dirname(file), { recursive: true })
  appendFileSync(file, text.includes('\r\n') ? added.replaceAll('\n', '\r\n') : added)
  if ((await readCases(file).catch(() => [])).length === count + 1) return count + 1
  truncateSync(file, before.length)
  throw new ConfigError(`${file}: a case can only be added to a list whose cases each start with "- ask:".`)
}

import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { messageOf } from '@x/dsh-tools'
import { isFile } from './loader/files.ts'
import { compile } from './loader/transform.ts'

export interface PluginProblem {
  /** The cause, in a line or a few. */
  message: string
  /** `file:line:column`, where the cause has a place in the plugin's own code. */
  location?: string
  stack?: string
}

export interface PluginStatus {
  id: string
  name: string
  file?: string
  /** `stale`: an edit failed to load, and the last good version still runs. */
  state: 'active' | 'stale' | 'waiting' | 'failed' | 'disabled'
  problem?: PluginProblem
  /** The services that it waits for. */
  missing: string[]
  /** The services that its child plugins wait for. That is how Cordis says "optional", so it blocks nothing. */
  childrenMissing: string[]
  /** Its row says that calls may go on without it. */
  optional: boolean
  /** It failed to load, or its hooks or guards went away with a service, so every call is denied. */
  blocksCalls: boolean
}

/** Finds the cause of a failed load, and its place among the plugin's `files`. */
export function diagnose(thrown: unknown, files: ReadonlySet<string>): PluginProblem {
  const error = (thrown instanceof SyntaxError && findSyntaxError(files)) || thrown
  const message = messageOf(error).replace(/\?v=\d+/g, '')
  const [, place, cause] = (error instanceof SyntaxError && /^(.+:\d+:\d+): (.*)$/s.exec(message)) || []
  if (place && cause) return { message: cause, location: place }
  const stack = error instanceof Error ? error.stack : undefined
  const frames = [
    ...(stack ?? '').matchAll(/(?:^|\(|at (?:async )?)((?:file:|\/|[A-Z]:\\).*?)(?:\?v=\d+)?(:\d+(?::\d+)?)\)?$/gm),
  ]
  const places = frames.map(
    ([, file = '', line]) => [file.startsWith('file:') ? fileURLToPath(file) : file, line] as const,
  )
  return { message, location: places.find(([file]) => files.has(file))?.join(''), stack }
}

/** Node does not say where a syntax error in an ES module is. */
function findSyntaxError(files: ReadonlySet<string>): unknown {
  try {
    for (const file of files)
      if (/\.[cm]?[jt]sx?$/.test(file) && isFile(file)) compile(file, readFileSync(file, 'utf8'))
    return undefined
  } catch (error) {
    return error
  }
}

/** A few lines that name the file and the cause. */
export function describeStatus({ id, name, file, state, problem, missing }: PluginStatus): string {
  const lead = `Plugin "${id}" (${problem?.location ?? file ?? name})`
  if (!problem) return `${lead} waits for a service that no plugin provides: ${missing.join(', ')}.`
  const what = state === 'stale' ? 'failed to reload, so its last good version still runs' : 'failed to load'
  return `${lead} ${what}:\n${problem.message.split('\n').slice(0, 12).join('\n').replace(/^/gm, '  ')}`
}

// All that a model is told besides the cases. Only hashes are stored, so a recording cannot leak a prompt.
import { createHash } from 'node:crypto'
import type { Agent } from '@x/agent'
import type { ToolDefinition } from '@x/dsh-tools'
import { showsOutputs } from '../modes.ts'
import type { Portable } from './portable.ts'

const MAX_LISTED = 20

export interface Setup {
  mode: string
  runsTools: boolean
  /** By section. */
  prompt: Record<string, string>
  /** By tool, and then by part. */
  tools: Record<string, Record<string, string>>
  /** The names of the tools that a request lists. */
  offered: string
}

/** A recording no longer fits the tools, the prompt or the cases. */
export class StaleRecordingError extends Error {
  override name = 'StaleRecordingError'

  constructor(
    file: string,
    readonly changes: readonly string[],
  ) {
    const more = changes.length > MAX_LISTED ? [`and ${changes.length - MAX_LISTED} more`] : []
    const list = [...changes.slice(0, MAX_LISTED), ...more].map((change) => `\n- ${change}`).join('')
    super(`The recording ${file} is stale:${list}\nRecord it again, with --record.`)
  }
}

export const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 12)

export async function setupOf(agent: Agent, runsTools: boolean, portable: Portable): Promise<Setup> {
  const { mode } = agent.tools.settings
  // A path in a text may be this machine's, or be the same everywhere, so it gets a hash for each reading.
  const hashes = (value: unknown): string => {
    // Git may give a source file other line ends on another machine.
    const text = (typeof value === 'string' ? value : JSON.stringify(value)).replace(/\r(?=\n)|\\r(?=\\n)/g, '')
    return [...new Set([text, portable.mask(text.replaceAll(agent.id, ''))])].map(hashOf).join(' ')
  }
  const hashed = (parts: object): Record<string, string> =>
    Object.fromEntries(
      Object.entries(parts).flatMap(([name, value]) => (value === undefined ? [] : [[name, hashes(value)]])),
    )
  const prompt = await agent.ctx.systemPrompt.assemble(agent, new AbortController().signal)
  return {
    mode,
    runsTools,
    prompt: hashed(prompt),
    tools: Object.fromEntries(agent.tools.list().map((tool) => [tool.name, hashed(partsOf(tool, mode))])),
    offered: hashOf(
      agent.tools
        .offered()
        .map(({ name }) => name)
        .join(),
    ),
  }
}

function partsOf({ description, parameters, output, title, examples }: ToolDefinition, mode: string): object {
  const { properties = {}, ...schema } = parameters
  return {
    description,
    ...Object.fromEntries(Object.entries(properties).map(([name, each]) => [`parameter "${name}"`, each])),
    schema,
    ...(showsOutputs(mode) && { 'output schema': output?.schema }),
    ...(mode === 'search' && { title, examples: examples?.map(({ ask }) => ask) }),
  }
}

export function changesBetween(before: Setup, now: Setup): string[] {
  if (before.mode !== now.mode) return [`the mode was ${before.mode}, and is now ${now.mode}`]
  const changes = [
    ...differences(before.prompt, now.prompt, (name) => `the prompt's section "${name}"`, textChange),
    ...differences(
      before.tools,
      now.tools,
      (name) => `the tool ${name}`,
      (was, is, tool) => differences(was, is, (part) => `the ${part} of ${tool}`, textChange),
    ),
  ]
  if (before.runsTools !== now.runsTools)
    changes.push(`it was made ${before.runsTools ? 'with' : 'without'} --run-tools`)
  return changes.length || before.offered === now.offered ? changes : ['other tools are now always visible']
}

const textChange = (was: string, is: string, subject: string): string[] =>
  was.split(' ').some((hash) => is.split(' ').includes(hash)) ? [] : [`${subject} changed`]

function differences<T>(
  before: Record<string, T>,
  now: Record<string, T>,
  label: (name: string) => string,
  compare: (was: T, is: T, subject: string) => string[],
): string[] {
  return Object.keys({ ...before, ...now }).flatMap((name) => {
    if (!Object.hasOwn(before, name)) return [`${label(name)} is new`]
    if (!Object.hasOwn(now, name)) return [`${label(name)} is gone`]
    return compare(before[name] as T, now[name] as T, label(name))
  })
}

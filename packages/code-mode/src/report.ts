// What a model reads when a program has ended.
import { ToolError } from '@x/dsh-tools'
import type { Outcome, ProgramOutput } from './program.ts'
import type { ProgramFailure } from './protocol.ts'

const MAX_MESSAGE_CHARS = 8000
const MAX_LINE_CHARS = 200
const MAX_LOG_CHARS = 4000
const NEEDS_A_HOST =
  /'(require|process|fetch|Buffer|Deno|Bun|XMLHttpRequest|WebSocket)' is not defined|could not load module/

/** The value of a program that succeeded. Throws a `ToolError` for one that failed. */
export function outputOf(code: string, outcome: Outcome): ProgramOutput {
  const { logs, abandoned, unheard, failure, json = 'null' } = outcome
  if (unheard?.length)
    logs.push(`[Calls that the program never awaited failed. ${clip(unheard.join('; '), MAX_LOG_CHARS)}]`)
  if (abandoned?.length) {
    const names = clip(abandoned.join(', '), MAX_LINE_CHARS)
    logs.push(`[The program ended without awaiting its calls to ${names}. Those still pending were cancelled.]`)
  }
  if (!failure) return { logs, result: JSON.parse(json) }
  throw new ToolError(failure.code, describe(code, failure, outcome).toWellFormed(), { tool: failure.tool })
}

export function render({ logs, result }: ProgramOutput): string {
  const returned = result === null ? [] : [typeof result === 'string' ? result : JSON.stringify(result)]
  return (
    [...logs, ...returned].join('\n') || `The program logged nothing and returned ${result === '' ? '""' : 'no value'}.`
  )
}

function describe(code: string, { message, line }: ProgramFailure, { logs, succeeded }: Outcome): string {
  const lines = code.trimEnd().split('\n')
  // An unclosed bracket is only noticed after the last line.
  const number = line && Math.min(line, lines.length)
  const source = number ? (lines[number - 1] ?? '').trim() : ''
  const logged = logs.join('\n').trim()
  return [
    `The program failed${number ? ` at line ${number}` : ''}: ${clip(message, MAX_MESSAGE_CHARS)}`,
    source && `  ${number} | ${clip(source, MAX_LINE_CHARS)}`,
    (NEEDS_A_HOST.test(message) || /^(import|export)\b/.test(source)) &&
      'A program is a function body with no modules, files, network or process. Use `tools`.',
    succeeded && `${succeeded} of its tool calls had succeeded, and nothing was undone.`,
    logged && `Logs:\n${logged.length > MAX_LOG_CHARS ? '…' : ''}${logged.slice(-MAX_LOG_CHARS)}`,
  ]
    .filter(Boolean)
    .join('\n')
}

const clip = (text: string, length: number): string => (text.length > length ? `${text.slice(0, length)}…` : text)

import type { AgentEvent, TurnResult } from '@x/agent'
import { type Progress, type ToolCallBlock, textOf } from '@x/dsh-tools'
import { oneLine, paint, printable } from './format.ts'
import { tell } from './output.ts'

const PROGRESS_INTERVAL_MS = 200

/** Prints a call's progress. Counts that race by are thinned out; a new message is always shown. */
export function progressPrinter(): (progress: Progress) => void {
  let shown = { words: '', at: 0 }
  return ({ message = '', current, total, textImage }) => {
    const words = message.replace(/\d+/g, '')
    const isLast = total !== undefined && current === total
    if (!textImage && !isLast && words === shown.words && Date.now() - shown.at < PROGRESS_INTERVAL_MS) return
    shown = { words, at: Date.now() }
    const count = current === undefined ? '' : `${current}${total === undefined ? '' : `/${total}`} `
    if (count || message) tell(paint('dim', `  … ${count}${oneLine(message, 400)}`))
    // Colour codes stay: a QR code needs its own background to be readable.
    if (textImage)
      tell(
        textImage
          .split('\u001b[')
          .map(printable)
          .reduce((all, part) => all + (/^[\d;]*m/.test(part) ? '\u001b[' : '') + part),
      )
  }
}

/** Shows on stderr what an agent does besides answering. `earlier` has the calls that were open when it began. */
export function activityPrinter(earlier: readonly ToolCallBlock[]): (event: AgentEvent) => void {
  const unannounced = new Map<string, string>()
  const names = new Map<string, string>()
  const showProgress = progressPrinter()
  const announce = (callId: string): void => {
    if (unannounced.has(callId))
      tell(`${paint('bold', `→ ${names.get(callId)}`)} ${oneLine(unannounced.get(callId) ?? '')}`)
    unannounced.delete(callId)
  }
  const expect = (calls: readonly ToolCallBlock[]): void => {
    for (const call of calls) {
      unannounced.set(call.id, call.arguments)
      names.set(call.id, oneLine(call.name))
    }
  }
  expect(earlier)
  return (event) => {
    switch (event.type) {
      case 'assistant':
        return expect(event.content.filter((block) => block.type === 'tool-call'))
      case 'call-start':
        return announce(event.callId)
      case 'call-progress':
        return showProgress(event.progress)
      case 'result': {
        announce(event.callId)
        const mark = event.error ? paint('red', '✗') : paint('green', '✓')
        tell(`${mark} ${names.get(event.callId) ?? event.callId} ${paint('dim', oneLine(textOf(event.content), 400))}`)
        return void names.delete(event.callId)
      }
      case 'user':
        return event.source === 'job' ? tell(paint('dim', oneLine(textOf(event.content), 400))) : undefined
      case 'retry': {
        const wait = `Retrying in ${(event.delayMs / 1000).toFixed(1)} s (attempt ${event.attempt}).`
        return tell(paint('yellow', `${oneLine(event.error.message)} ${wait}`))
      }
      case 'withheld':
        return tell(paint('yellow', 'The content filter refused the last message, so later requests leave it out.'))
      case 'notice':
        return tell(paint('yellow', event.message))
    }
  }
}

const ENDINGS: Partial<Record<TurnResult['reason'], string>> = {
  'max-steps': 'Stopped at the limit of steps for one turn (maxSteps on the agent row).',
  'max-tokens': 'The answer was cut short at the limit of output tokens.',
  repeating: 'Stopped, because the model kept repeating the same call.',
  aborted: 'Cancelled.',
}

export function reportTurn({ reason, error, usage, steps, pending }: TurnResult, session: string): void {
  const ending = error ? `dsh: ${printable(error.message)} (${error.code})` : ENDINGS[reason]
  if (ending) tell(paint('red', ending))
  for (const { id, toolName } of pending)
    tell(paint('yellow', `${oneLine(toolName)} waits for approval: dsh approvals allow ${id}, or reject ${id}`))
  const { inputTokens, outputTokens, cacheReadTokens } = usage
  const share = inputTokens ? Math.round((cacheReadTokens / inputTokens) * 100) : 0
  const tokens = `tokens: ${inputTokens} in, ${outputTokens} out · cache hits: ${cacheReadTokens} (${share}%)`
  if (steps) tell(paint('dim', `${tokens} · ${steps} step${steps === 1 ? '' : 's'} · session ${session}`))
}

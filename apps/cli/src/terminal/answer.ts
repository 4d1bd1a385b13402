import type { AgentEvent } from '@x/agent'
import { write } from './output.ts'

/** Streams the model's text to stdout. When a step is sent again, what was already printed is not printed twice. */
export function answerPrinter(): (event: AgentEvent) => void {
  /** This step's text that is on stdout. */
  let printed = ''
  /** After a retry: the new text, for as long as it only repeats `printed`. */
  let replayed: string | undefined
  let isLineOpen = false

  const emit = (text: string): void => {
    if (!text) return
    write(text)
    printed += text
    isLineOpen = !text.endsWith('\n')
  }
  const restart = (text = ''): void => {
    if (isLineOpen) emit('\n')
    printed = ''
    replayed = undefined
    emit(text)
  }

  return (event) => {
    if (event.type === 'retry') replayed = ''
    else if (event.type === 'assistant') restart(replayed === printed ? '' : replayed)
    else if (event.type === 'turn-end') restart()
    else if (event.type === 'text-delta') {
      if (replayed === undefined) return emit(event.text)
      replayed += event.text
      if (printed.startsWith(replayed)) return
      if (!replayed.startsWith(printed)) return restart(replayed)
      emit(replayed.slice(printed.length))
      replayed = undefined
    }
  }
}

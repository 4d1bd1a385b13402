import type { AgentEvent } from '@x/agent'
import { textOf } from '@x/dsh-tools'
import { print, write } from './output.ts'

/** Prints the model's text to stdout: as it arrives for a person, and a whole step at a time for a program. */
export const answerPrinter = (): ((event: AgentEvent) => void) => (process.stdout.isTTY ? streamPrinter() : printStep)

/** A pipe cannot take back the text of a stream that is later dropped. */
function printStep(event: AgentEvent): void {
  const text = event.type === 'assistant' && textOf(event.content)
  if (text) print(text)
}

/** When a step is sent again, what was already printed is not printed twice. */
function streamPrinter(): (event: AgentEvent) => void {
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

import { isDeepStrictEqual } from 'node:util'
import type { Trace, TraceNote } from '@x/tool-service'
import { startOf, startOfJson } from './excerpts.ts'
import type { NoteView, Story } from './protocol.ts'

export const MAX_LOG_CHARS = 4000

const PIPELINE = new URL('.', import.meta.resolve('@x/tool-service')).href

/** The pipeline's own frames are the same for every failure, and would bury the author's. */
const authorsFrames = (stack: string): string =>
  startOf(stack).replace(/\n {4}at .*/g, (frame) =>
    frame.includes(PIPELINE) || /\(node:(internal\/)?(async_|process\/task)|new Promise \(<anonymous>/.test(frame)
      ? ''
      : frame,
  )

function noteView({ change, ...note }: TraceNote): NoteView {
  if (!change) return note
  const [before, after] = [new Map(Object.entries(change.before)), new Map(Object.entries(change.after))]
  const text = (value: unknown): string | undefined =>
    value === undefined ? undefined : startOf(startOfJson(value), MAX_LOG_CHARS)
  const changes = [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => !isDeepStrictEqual(before.get(name), after.get(name)))
    .map((name) => ({ name, before: text(before.get(name)), after: text(after.get(name)) }))
  return { ...note, changes }
}

/** A call's traces as one: a background job carries the call on under a second. `listed` nested calls are kept. */
export function storyOf(traces: Trace[], listed: number): Story {
  const entries = traces.reduce((count, { children, omitted }) => count + children.length + omitted, 0)
  const { stack, causes = [], hasRun } = traces.at(-1) ?? {}
  return {
    // A job's trace begins with a second validation, which tells nothing new.
    stages: traces.flatMap(({ stages }, index) => stages.slice(index ? 1 : 0)),
    notes: traces.flatMap(({ notes }) => notes.map(noteView)),
    logs: traces.flatMap(({ logs }) => logs.map(({ level, text }) => ({ level, text: startOf(text, MAX_LOG_CHARS) }))),
    hasRun,
    stack: stack && authorsFrames(stack),
    causes: causes.map((cause) => startOf(cause, MAX_LOG_CHARS)),
    omitted: Math.max(0, entries - listed),
  }
}

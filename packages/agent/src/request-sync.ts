import { type ToolSchema, textContent } from '@x/dsh-tools'
import type { ModelOptions } from '@x/llm'
import type { SessionEntry } from './events.ts'
import type { Session } from './session/session.ts'

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b)

/** Logs what has changed in a request other than its messages, disturbing the server's prefix cache the least. */
export class RequestSync {
  private offered: readonly ToolSchema[] | undefined
  private logged: readonly ToolSchema[] | undefined

  constructor(private readonly session: Session) {}

  update(options: ModelOptions, sections: Record<string, string>, offered: readonly ToolSchema[]): void {
    const { session } = this
    const { history } = session
    const change: Extract<SessionEntry, { type: 'request' }> = { type: 'request' }
    if (!same(options, history.options)) change.options = options

    if (offered !== this.offered || history.tools !== this.logged) {
      const tools = offered.map(({ name, description, parameters }) => ({ name, description, parameters }))
      if (!same(tools, history.tools)) change.tools = tools
    }

    if (history.system === undefined) Object.assign(change, { sections, system: Object.values(sections).join('\n\n') })
    else if (!same(sections, history.sections)) {
      // Rewriting the system prompt would void the whole cache, so a change is told at the end instead.
      const note = describeChange(history.sections, sections)
      if (note) session.record({ type: 'user', source: 'prompt', content: textContent(note) })
      change.sections = sections
    }

    if (Object.keys(change).length > 1) session.record(change)
    this.offered = offered
    this.logged = history.tools
  }
}

function describeChange(before: Record<string, string>, after: Record<string, string>): string {
  const names = Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name])
  const notes = names.map((name) =>
    after[name] === undefined
      ? `[System update: this no longer applies.]\n${before[name]}`
      : `[System update to "${name}". It replaces what was said of it before.]\n${after[name]}`,
  )
  return notes.join('\n\n')
}

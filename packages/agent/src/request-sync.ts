import { type ToolSchema, textContent } from '@x/dsh-tools'
import type { ModelOptions } from '@x/llm'
import type { SessionEntry } from '@x/sessions'
import type { History } from './session/history.ts'
import { toolListOf } from './session/tool-list.ts'

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b)

/** Finds what has changed in a request other than its messages, disturbing the server's prefix cache the least. */
export class RequestSync {
  /** The last two lists that were found equal, so that they need not be compared at every step. */
  private equal: [offered: readonly ToolSchema[], logged: readonly ToolSchema[]] | undefined

  changes(
    history: History,
    options: ModelOptions,
    sections: Record<string, string>,
    offered: readonly ToolSchema[],
  ): SessionEntry[] {
    const entries: SessionEntry[] = []
    const change: Extract<SessionEntry, { type: 'request' }> = { type: 'request' }
    if (!same(options, history.options)) change.options = options

    if (offered !== this.equal?.[0] || history.tools !== this.equal[1]) {
      const { schemas, json } = toolListOf(offered)
      if (json === toolListOf(history.tools).json) this.equal = [offered, history.tools]
      else change.tools = schemas
    }

    if (history.system === undefined) Object.assign(change, { sections, system: Object.values(sections).join('\n\n') })
    else if (!same(sections, history.sections)) {
      // Rewriting the system prompt would void the whole cache, so a change is told at the end instead.
      const note = describeChange(history.sections, sections)
      if (note) entries.push({ type: 'user', source: 'prompt', content: textContent(note) })
      change.sections = sections
    }
    return Object.keys(change).length > 1 ? [...entries, change] : entries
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

import type { SessionEntry } from '@x/sessions'
import type { History } from './history.ts'

/** Entries that count only if all goes well. A retry works on one, so the old answer stays until there is a new one. */
export class Draft {
  readonly history: History
  readonly entries: SessionEntry[] = []

  constructor(history: History) {
    this.history = history.fork()
  }

  async record(...entries: SessionEntry[]): Promise<void> {
    for (const entry of entries) this.history.apply(entry)
    this.entries.push(...entries)
  }
}

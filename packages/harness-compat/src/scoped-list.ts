import type { Context } from '@deepseek-ai/cordis'
import { appliesIn } from '@x/tool-service/internal'

/** What plugins have registered, each item for as long as its plugin runs and within its scope. */
export class ScopedList<T> {
  private readonly entries = new Set<{ owner: Context; item: T }>()

  constructor(private readonly onChange?: () => void) {}

  get size(): number {
    return this.entries.size
  }

  add(owner: Context, item: T): () => void {
    const entry = { owner, item }
    return owner.effect(() => {
      this.entries.add(entry)
      this.onChange?.()
      return () => {
        this.entries.delete(entry)
        this.onChange?.()
      }
    })
  }

  /** Oldest first. */
  visibleIn(ctx: Context): T[] {
    return [...this.entries].filter(({ owner }) => appliesIn(owner, ctx)).map(({ item }) => item)
  }
}

/** The last item of each name, in order of name. */
export function lastOfEachName<T extends { name: string }>(items: readonly T[]): T[] {
  return [...new Map(items.map((item) => [item.name, item])).values()].sort((a, b) => (a.name < b.name ? -1 : 1))
}

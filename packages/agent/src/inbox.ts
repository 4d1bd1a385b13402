import type { ContentBlock } from '@x/dsh-tools'
import { capResult } from './large-results.ts'
import type { Session } from './session/session.ts'

export interface Note {
  content: readonly ContentBlock[]
  source: 'job' | 'plugin'
  /** Asked just before it is logged, since it may have become old news while it waited. */
  isStale?(): boolean
  onDelivered?(): void
}

/** Messages for the model that wait for the gap between two steps, since nothing may part a call from its result. */
export class Inbox {
  private notes: Note[] = []

  constructor(
    private readonly session: Session,
    private readonly maxChars: number,
  ) {}

  add(note: Note): void {
    this.notes.push(note)
  }

  get isEmpty(): boolean {
    this.notes = this.notes.filter((note) => !note.isStale?.())
    return this.notes.length === 0
  }

  deliver(): void {
    while (!this.isEmpty) {
      const { content, source, onDelivered } = this.notes[0] as Note
      this.session.record({ type: 'user', source, content: capResult(this.session, content, this.maxChars) })
      this.notes.shift()
      onDelivered?.()
    }
  }
}

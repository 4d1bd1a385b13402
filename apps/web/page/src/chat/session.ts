import { batch, computed, signal } from '@preact/signals'
import type { AgentEvent, SessionRecord, SessionSummary } from '@x/agent'
import type { Draft, SessionPage } from '../../../src/protocol.ts'
import { addUsage, advance, NO_USAGE, pageStart } from '../../../src/transcript.ts'
import { type ApiError, act, api } from '../data/api.ts'
import { follow } from '../data/feed.ts'
import { t } from '../i18n/index.ts'
import { callFactsIn } from './call-facts.ts'
import { answerIn, isBoundary, standing } from './turns.ts'

const KEPT_RECORDS = 160
const POLL_MS = 1500

const lastSeq = (records: readonly SessionRecord[]): number => records.findLast(({ seq }) => seq >= 0)?.seq ?? -1

/** The part of one session that the page has loaded, kept current. */
export class LiveSession {
  readonly path: string
  readonly records = signal<readonly SessionRecord[] | undefined>(undefined)
  readonly callFacts = computed(() => callFactsIn(this.records.value ?? []))
  readonly summary = signal<SessionSummary | undefined>(undefined)
  readonly hasEarlier = signal(false)
  readonly usage = signal(NO_USAGE)
  /** Present while a turn runs. */
  readonly draft = signal<Draft | undefined>(undefined)
  /** Another process is running a turn, of which the server hears nothing. */
  readonly isElsewhere = signal(false)
  readonly problem = signal<string | undefined>(undefined)
  /** How many messages the person has sent since the page opened the session. */
  readonly sentCount = signal(0)
  private isLoadingEarlier = false

  constructor(readonly id: string) {
    this.path = `/sessions/${encodeURIComponent(id)}`
  }

  follow(): () => void {
    const timer = setInterval(() => this.isElsewhere.value && this.catchUp(), POLL_MS)
    const unfollow = follow<SessionPage>(this.path, {
      snapshot: (page) => this.reset(page),
      change: (change) => change.type === 'agent' && change.session === this.id && this.hear(change.event),
      error: (error) => this.fail(error),
    })
    return () => {
      clearInterval(timer)
      unfollow()
    }
  }

  async loadEarlier(): Promise<void> {
    const first = this.records.value?.[0]
    if (this.isLoadingEarlier || !this.hasEarlier.value || !first) return
    this.isLoadingEarlier = true
    const page = await act<SessionPage>('GET', `${this.path}?before=${first.seq}`)
    this.isLoadingEarlier = false
    if (!page || this.records.value?.[0]?.seq !== first.seq) return
    batch(() => {
      this.records.value = [...page.records, ...(this.records.value ?? [])]
      this.hasEarlier.value = page.hasEarlier
    })
  }

  /** All that the model said in the turn whose last step is `last`. A long turn starts before what is loaded. */
  async answerUpTo(last: SessionRecord): Promise<string> {
    let records = (this.records.value ?? []).filter(({ seq }) => seq >= 0 && seq <= last.seq)
    let hasEarlier = this.hasEarlier.value
    while (hasEarlier && !standing(records).some(isBoundary)) {
      const page = await api<SessionPage>('GET', `${this.path}?before=${records[0]?.seq}`)
      records = [...page.records, ...records]
      hasEarlier = page.hasEarlier
    }
    const kept = standing(records)
    return answerIn(kept.slice(kept.findLastIndex(isBoundary) + 1))
  }

  /** Asks for what no event tells: another process's records, or that the session is gone. */
  async catchUp(): Promise<void> {
    if (!this.records.value || this.draft.value) return
    const page = await api<SessionPage>('GET', this.path).catch((error) => this.fail(error))
    if (!page || page.draft || this.draft.value) return
    this.summary.value = page.summary
    const isNews = lastSeq(page.records) > lastSeq(this.records.value)
    if (isNews || page.isElsewhere !== this.isElsewhere.value || this.problem.value) batch(() => this.reset(page))
  }

  /** A lost connection has a banner of its own. */
  private fail({ status, code, message }: ApiError): undefined {
    if (status) this.problem.value = t.failures[code ?? ''] ?? message
  }

  /** After a lost connection, the earlier records stay if the new ones join on to them. */
  private reset({ summary, records, hasEarlier, usage, draft, isElsewhere }: SessionPage): void {
    const known = this.records.value ?? []
    const joint = known.findIndex(({ seq }) => seq === records[0]?.seq)
    if (joint <= 0) this.hasEarlier.value = hasEarlier
    this.records.value = [...known.slice(0, Math.max(0, joint)), ...records]
    this.summary.value = summary
    this.usage.value = usage
    this.draft.value = draft
    this.isElsewhere.value = isElsewhere
    this.problem.value = undefined
  }

  private hear(event: AgentEvent): void {
    this.isElsewhere.value = false
    this.draft.value = advance(this.draft.value, event)
    if (!('seq' in event)) return
    const records = this.records.value ?? []
    // A resumed agent announces what other processes wrote, which the snapshot may already have.
    if (event.seq >= 0 && event.seq <= lastSeq(records)) return
    this.records.value = [...records, event]
    this.usage.value = addUsage(this.usage.value, event)
    if (event.type === 'user' && !event.source) this.returnToEnd()
  }

  /** A new message takes the person to the end. Rows far above would slow each frame of the answer, so they go. */
  private returnToEnd(): void {
    const records = this.records.value ?? []
    const start = pageStart(records, KEPT_RECORDS)
    this.records.value = records.slice(start)
    this.hasEarlier.value ||= start > 0
    this.sentCount.value++
  }
}

import { randomUUID } from 'node:crypto'
import { type JsonObject, messageOf, type Stage } from '@x/dsh-tools'

const MAX_ENTRIES = 1000
const MAX_CAUSES = 8

export interface TraceNote {
  stage: Stage
  text: string
  plugin?: string
  /** For a rewrite: the arguments on each side of it. */
  change?: { before: JsonObject; after: JsonObject }
}

/** What happened to one call. `JSON.stringify` gives all of it. */
export class Trace {
  readonly id: string = randomUUID()
  readonly startedAt = Date.now()
  readonly stages: { stage: Stage; ms: number }[] = []
  /** Repairs, rewrites, approvals and denials. */
  readonly notes: TraceNote[] = []
  readonly logs: { level: string; text: string }[] = []
  readonly children: Trace[] = []
  /** How many notes, logs and nested calls were left out of lists that had grown too long. */
  omitted = 0
  /** Set when the call settles. */
  ms: number | undefined
  errorCode: string | undefined
  /** Whether the body started. It does not after a denial, or when a hook answers in its place. */
  hasRun: boolean | undefined
  stack: string | undefined
  /** The messages down the chain of a thrown error's `cause`, and of an `AggregateError`'s members. */
  causes: string[] = []
  /** What `presentCall` or `presentResult` threw. */
  readonly cardErrors: { presentCall?: string; presentResult?: string } = {}
  readonly #watchers: (() => void)[] = []
  #stageBegan = performance.now()

  constructor(
    readonly name: string,
    readonly callId: string,
    readonly userId: string | undefined,
  ) {}

  note(text: string, plugin?: string, change?: TraceNote['change']): void {
    const stage = this.stages.at(-1)?.stage ?? 'validate'
    this.append(this.notes, { stage, text, ...(plugin && { plugin }), ...(change && { change }) })
  }

  log(level: string, text: string): void {
    this.append(this.logs, { level, text })
  }

  /** Keeps the causes of what was thrown, but for those that its message already gives. */
  explain(thrown: unknown): void {
    const chain = [thrown]
    for (const error of chain) chain.push(...causesOf(error).slice(0, MAX_CAUSES + 1 - chain.length))
    const messages = chain.map(messageOf)
    this.causes = messages.filter(
      (message, index) => index > 0 && !messages.slice(0, index).some((outer) => outer.includes(message)),
    )
  }

  /** For a result that a plugin has redacted or replaced: the error may hold what was taken out. */
  forgetError(): void {
    this.stack = undefined
    this.causes = []
  }

  /** Calls `watcher` at each new stage, note, log line and nested call. */
  watch(watcher: () => void): void {
    this.#watchers.push(watcher)
  }

  adopt(child: Trace): void {
    this.append(this.children, child)
  }

  enter(stage: Stage): void {
    if (this.ms !== undefined) return
    this.closeStage()
    this.append(this.stages, { stage, ms: 0 })
  }

  finish(errorCode: string | undefined, hasRun: boolean): void {
    this.hasRun = hasRun
    this.closeStage()
    this.errorCode = errorCode
    this.ms = this.stages.reduce((total, { ms }) => total + ms, 0)
  }

  private closeStage(): void {
    const now = performance.now()
    const current = this.stages.at(-1)
    if (current) current.ms = now - this.#stageBegan
    this.#stageBegan = now
  }

  private append<T>(list: T[], entry: T): void {
    if (list.length < MAX_ENTRIES) list.push(entry)
    else this.omitted++
    for (const watcher of this.#watchers) watcher()
  }
}

function causesOf(error: unknown): unknown[] {
  if (!(error instanceof Error)) return []
  return [error.cause].concat(error instanceof AggregateError ? error.errors : []).filter((cause) => cause != null)
}

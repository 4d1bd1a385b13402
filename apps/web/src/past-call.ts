import { type CallCard, type Progress, type ToolResult, textOf } from '@x/dsh-tools'
import type { Execution, Trace } from '@x/tool-service'
import { EXCERPT_CHARS, excerpt, startOf, startOfJson } from './excerpts.ts'
import type { CallDetail, CallOutcome, CallSummary, Story } from './protocol.ts'
import { MAX_LOG_CHARS, storyOf } from './story.ts'
import { violationsOf } from './violations.ts'

const GIST_CHARS = 160

/** A person's own call may borrow an agent, and still belongs to no session. */
export const sessionOf = ({ agent, caller }: Partial<Execution>): string | undefined =>
  caller === 'person' ? undefined : agent?.id

/** What a body reported, as the JSON that a page expects: a count may well be a BigInt. */
export function plainProgress(progress: Progress | undefined): Progress | undefined {
  if (!progress) return undefined
  const { message = '', current = 0, total = 0, image = '' } = progress
  return {
    message: startOf(String(message), MAX_LOG_CHARS),
    current: Number(current) || 0,
    total: Number(total) || 0,
    image: String(image),
  }
}

/** A hook may have assigned arguments that are no JSON, which failed the call. */
function argumentsOf(exec: Execution): string {
  try {
    return JSON.stringify(exec.arguments) ?? '{}'
  } catch {
    return '{}'
  }
}

/** One call, from its start. Once it has ended, it holds plain data and nothing of the plugin that ran it. */
export class PastCall {
  readonly children: PastCall[] = []
  readonly root: PastCall
  revision = 0
  progress: Progress | undefined
  jobId: string | undefined
  cancel: (() => unknown) | undefined
  /** A value too long for its excerpt, until a later call has one. */
  wholeValue: unknown
  /** About how many characters it holds, `wholeValue` aside. */
  size = 0
  /** How many calls ran within it, at any depth. */
  descendants = 0
  private readonly head: Omit<CallSummary, 'revision' | 'nested'>
  private live: { exec: Execution; traces: Trace[] } | undefined
  private given: string
  /** Tells whether the arguments were changed, whatever spacing `given` has. */
  private original: string
  private ended: (Story & Pick<CallDetail, 'ran' | 'card' | 'outcome'>) | undefined

  constructor(exec: Execution, parent: PastCall | undefined, typed: string | undefined) {
    const trace = exec.trace as Trace
    const { callId, caller } = exec
    const { id, startedAt } = trace
    this.root = parent?.root ?? this
    this.original = argumentsOf(exec)
    const given = typed ?? this.original
    this.given = given
    this.live = { exec, traces: [trace] }
    const name = startOf(String(exec.name), GIST_CHARS)
    const rootId = parent?.root.id ?? id
    this.head = {
      id,
      rootId,
      name,
      callId,
      caller,
      session: sessionOf(exec),
      userId: trace.userId,
      startedAt,
      gist: startOf(this.original === '{}' ? given : this.original, GIST_CHARS),
    }
  }

  get id(): string {
    return this.head.id
  }

  get isRunning(): boolean {
    return this.live !== undefined
  }

  get card(): CallCard | undefined {
    return this.ended ? this.ended.card : this.live?.exec.callCard()
  }

  isFor(session: string, callId: string): boolean {
    return this.head.session === session && this.head.callId === callId
  }

  /** A background job carries the call on under a second trace. */
  continueWith(trace: Trace): void {
    this.live?.traces.push(trace)
  }

  finish(result: ToolResult): void {
    if (!this.live) return
    const { exec, traces } = this.live
    const ran = argumentsOf(exec)
    // Very large arguments are not shown to observers until they have been validated.
    if (this.given === '{}' && ran.length > 2 ** 20) this.given = this.original = ran
    const outcome = { ...this.outcomeOf(result), card: exec.resultCard(result) }
    const card: CallCard | undefined = exec.callCard()
    this.ended = {
      ...storyOf(traces, this.children.length),
      ran: ran === this.original ? undefined : ran,
      card,
      outcome,
    }
    this.head.ms = this.jobId ? Date.now() - this.head.startedAt : (traces[0]?.ms ?? 0)
    this.head.errorCode = outcome.error?.code
    const broken = traces.flatMap(({ cardErrors }) => Object.entries(cardErrors))
    if (broken.length) this.head.cardErrors = Object.fromEntries(broken)
    this.size = this.given.length + JSON.stringify(this.ended).length
    this.original = ''
    this.live = this.progress = this.cancel = undefined
  }

  summary(): CallSummary {
    const { jobId, revision, children } = this
    return { ...this.head, progress: plainProgress(this.latestProgress()), jobId, revision, nested: children.length }
  }

  detail(): CallDetail {
    const { live, ended } = this
    if (ended?.outcome?.value) ended.outcome.value.canDownload = this.wholeValue !== undefined
    return {
      ...this.summary(),
      ...(ended ?? { ...storyOf(live?.traces ?? [], this.children.length), card: this.card }),
      given: this.given,
      children: this.children.map((child) => child.summary()),
      canCancel: this.cancel !== undefined,
    }
  }

  /** What a nested call shows, such as a login code, must not be hidden inside the call around it. */
  private latestProgress(): Progress | undefined {
    if (!this.live) return undefined
    return this.children.map((child) => child.latestProgress()).findLast(Boolean) ?? this.progress
  }

  private outcomeOf(result: ToolResult): CallOutcome {
    const content = excerpt(textOf(result.content.filter(({ type }) => type !== 'image')))
    const images = result.content.filter(({ type }) => type === 'image')
    if (result.isError) {
      const error = { ...result.error, message: startOf(result.error.message) }
      return { content, images, error, violations: violationsOf(error) }
    }
    if (result.isValueWithheld) return { content, images }
    const { value } = result
    const isJson = typeof value !== 'string'
    const text = isJson ? startOfJson(value) : value
    const isCut = text.length > EXCERPT_CHARS
    if (isCut) this.wholeValue = value
    return { content, images, value: { text: startOf(text), isCut, isJson, canDownload: false } }
  }
}

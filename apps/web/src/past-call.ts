import { type CallCard, type Progress, type ToolResult, textOf } from '@x/dsh-tools'
import type { Execution, Trace } from '@x/tool-service'
import type { CallDetail, CallOutcome, CallSummary, Excerpt } from './protocol.ts'

const EXCERPT_CHARS = 50_000
const GIST_CHARS = 160
const MAX_LOG_CHARS = 4000

/** A copy, since a slice would keep the whole of a huge text in memory. */
const startOf = (text: string, length: number): string =>
  text.length > length ? Buffer.from(text.slice(0, length)).toString() : text

const excerpt = (text: string): Excerpt => ({ text: startOf(text, EXCERPT_CHARS), length: text.length })

/** JSON that is right for more than an excerpt's length. The rest of a huge value is never visited. */
function startOfJson(value: unknown): string {
  let room = EXCERPT_CHARS + 1
  return JSON.stringify(value ?? null, (_, part) => {
    if (room < 0) return undefined
    room -= typeof part === 'string' ? part.length + 1 : 1
    return typeof part === 'string' || Array.isArray(part) ? part.slice(0, EXCERPT_CHARS + 1) : part
  })
}

const PIPELINE = new URL('.', import.meta.resolve('@x/tool-service')).href

/** The pipeline's own frames are the same for every failure, and would bury the author's. */
const authorsFrames = (stack: string): string =>
  startOf(stack, EXCERPT_CHARS).replace(/\n {4}at .*/g, (frame) =>
    frame.includes(PIPELINE) || /\(node:(internal\/)?async_|new Promise \(<anonymous>/.test(frame) ? '' : frame,
  )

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

type Story = Pick<CallDetail, 'stages' | 'notes' | 'logs' | 'omitted' | 'stack'>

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
    this.ended = { ...this.story(traces), ran: ran === this.original ? undefined : ran, card, outcome }
    this.head.ms = this.jobId ? Date.now() - this.head.startedAt : (traces[0]?.ms ?? 0)
    this.head.errorCode = outcome.error?.code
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
      ...(ended ?? { ...this.story(live?.traces ?? []), card: live?.exec.callCard() }),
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

  private story(traces: Trace[]): Story {
    const unlisted = traces.reduce((count, { children, omitted }) => count + children.length + omitted, 0)
    return {
      // A job's trace begins with a second validation, which tells nothing new.
      stages: traces.flatMap(({ stages }, index) => stages.slice(index ? 1 : 0)),
      notes: traces.flatMap(({ notes }) => notes),
      logs: traces.flatMap(({ logs }) =>
        logs.map(({ level, text }) => ({ level, text: startOf(text, MAX_LOG_CHARS) })),
      ),
      stack: traces.at(-1)?.stack && authorsFrames(String(traces.at(-1)?.stack)),
      omitted: Math.max(0, unlisted - this.children.length),
    }
  }

  private outcomeOf(result: ToolResult): CallOutcome {
    const content = excerpt(textOf(result.content.filter(({ type }) => type !== 'image')))
    const images = result.content.filter(({ type }) => type === 'image')
    if (result.isError)
      return { content, images, error: { ...result.error, message: excerpt(result.error.message).text } }
    const { value } = result
    const isJson = typeof value !== 'string'
    const text = isJson ? startOfJson(value) : value
    const isCut = text.length > EXCERPT_CHARS
    if (isCut) this.wholeValue = value
    return { content, images, value: { text: startOf(text, EXCERPT_CHARS), isCut, isJson, canDownload: false } }
  }
}

import { randomInt } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { JsonObject, ToolContext, ToolDefinition } from '@x/dsh-tools'
import type { ApprovalService, Execution, ToolService } from '@x/tool-service'
import {
  type Assessment,
  LONGEST_MS,
  type Reply,
  type Request,
  standIns,
  type ToolSpec,
  type Traits,
} from '../protocol.ts'
import type { Dispatcher } from './dispatcher.ts'
import { standIn } from './stand-in.ts'

const ASSESS_MS = 1500
const WORKERS_ASKED = 2

/** What makes a call a job. */
export interface Ticket {
  channel: string
  /** The traits that policy went by. */
  traits: Traits | undefined
  stored(timeoutMs: number): object
  onQueued(id: string): void
}

/** The bodies of the tools that stand in for workers'. */
export class RemoteCalls {
  readonly admitted = new WeakMap<object, Traits>()
  readonly tickets = new WeakMap<Execution, Ticket>()
  private readonly tools: ToolService
  private readonly approval: ApprovalService
  private contexts: WeakMap<Execution, Reply['result']['additionalContexts']> | undefined

  constructor(
    private readonly ctx: Context,
    private readonly dispatcher: Dispatcher,
    private readonly workersOf: (tool: string) => readonly string[],
  ) {
    this.tools = ctx.tools
    this.approval = ctx.approval
  }

  standInFor(spec: ToolSpec): ToolDefinition {
    const tool = standIn(spec, {
      assess: (args) => this.assess(spec.name, args),
      call: (args, traits, ctx) => this.call(spec, args, traits, ctx),
      onBackground: (call, traits) => this.admitted.set(call, traits),
    })
    standIns.set(tool, spec)
    return tool
  }

  /** Adds to the running call what the worker's pipeline had to say besides the result. */
  absorb({ result, worker, trace: theirs }: Reply, exec = this.tools.current as Execution): void {
    const { trace } = exec
    if (trace && worker) noteWorker(exec, worker)
    if (trace && theirs) {
      for (const { text, plugin } of theirs.notes) trace.note(`on the worker: ${text}`, plugin)
      for (const { level, text } of theirs.logs) trace.log(level, text)
      trace.stack = theirs.stack
    }
    if (!result.isError && result.redacted) exec.isRedacted = true
    if (result.additionalContexts) this.relayContexts().set(exec, result.additionalContexts)
  }

  private async assess(name: string, args: JsonObject): Promise<Assessment | undefined> {
    const { link, messenger } = this.dispatcher
    await link.whenUp(name)
    const untried = [...this.workersOf(name)]
    for (let asked = 0; asked < WORKERS_ASKED && untried.length; asked++) {
      const [worker = ''] = untried.splice(randomInt(untried.length), 1)
      const question = { type: 'assess', name, args } as const
      const answer = await messenger.ask<Assessment>(link.key(worker), question, AbortSignal.timeout(ASSESS_MS))
      if (answer) return answer
    }
    return undefined
  }

  private async call(spec: ToolSpec, args: JsonObject, traits: Traits, ctx: ToolContext): Promise<Reply> {
    const { dispatcher, tools } = this
    const { name, idempotent } = spec
    const exec = tools.current as Execution
    const ticket = this.tickets.get(exec)
    const host = dispatcher.link.key(dispatcher.link.id)
    const request: Request = {
      arguments: args,
      callId: exec.callId,
      caller: exec.caller,
      approved: (ticket ? ticket.traits : traits)?.needsApproval,
      host,
      channel: ticket?.channel ?? host,
      isTraced: exec.trace !== undefined,
    }
    const limit = spec.timeoutMs ?? tools.settings[spec.traits.background ? 'jobTimeoutMs' : 'timeoutMs']
    const timeoutMs = Math.min(limit, LONGEST_MS)
    const reply = await dispatcher.send(
      request,
      { timeoutMs, idempotent, job: ticket?.stored(timeoutMs) },
      {
        tool: name,
        idempotent,
        isJob: ticket !== undefined,
        signal: ctx.signal,
        onProgress: ctx.progress,
        onQueued: ticket?.onQueued,
        onWorker: (worker) => noteWorker(exec, worker),
        approve: (ask) => this.approval.request({ ...ask, exec, source: 'body' }),
      },
    )
    this.absorb(reply, exec)
    return reply
  }

  /** The hook is added only once there is a use for it, since it slows every call. */
  private relayContexts(): NonNullable<RemoteCalls['contexts']> {
    if (this.contexts) return this.contexts
    this.ctx.on('tools/post-execute', async (exec, _, next) => {
      const decision = await next()
      const theirs = this.contexts?.get(exec)
      return theirs
        ? { ...decision, additionalContexts: [...theirs, ...(decision.additionalContexts ?? [])] }
        : decision
    })
    this.contexts = new WeakMap()
    return this.contexts
  }
}

function noteWorker({ trace }: Execution, worker: string): void {
  const text = `ran on worker ${worker}`
  if (!trace?.notes.some((note) => note.text === text)) trace?.note(text)
}

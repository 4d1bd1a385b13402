import { randomInt } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import {
  type Finished,
  forward,
  type Json,
  type JsonObject,
  type ToolContext,
  type ToolDefinition,
  ToolError,
  type ToolResult,
} from '@x/dsh-tools'
import type { ApprovalService, Execution, ToolService } from '@x/tool-service'
import type { Assessment } from '@x/tool-service/internal'
import type { Settings } from '../config.ts'
import { LONGEST_MS, type Reply, type Request, type ToolSpec, type WorkersView } from '../protocol.ts'
import type { Dispatcher } from './dispatcher.ts'
import { remoteTool } from './remote-tool.ts'

const ASSESS_MS = 1500
const WORKERS_ASKED = 2

/** What makes a call a job. */
export interface Ticket {
  channel: string
  stored(timeoutMs: number): object
  onQueued(id: string): void
}

/** The bodies of the tools that workers run. */
export class RemoteCalls {
  private readonly tools: ToolService
  private readonly approval: ApprovalService

  constructor(
    ctx: Context,
    private readonly dispatcher: Dispatcher,
    private readonly workersOf: (tool: string) => readonly string[],
  ) {
    this.tools = ctx.tools
    this.approval = ctx.approval
  }

  toolFor(spec: ToolSpec, isListedFor: Settings['visibleTo']): ToolDefinition {
    return remoteTool(spec, {
      assess: (input, exec) => this.assess(spec.name, input, exec),
      call: (ctx) => this.call(spec, ctx),
      isListedFor: (user) => isListedFor?.(user, spec.name) ?? false,
    })
  }

  private async assess(name: string, args: JsonObject, { user }: Execution): Promise<Assessment | undefined> {
    const { link, messenger } = this.dispatcher
    await link.whenUp(name)
    const untried = [...this.workersOf(name)]
    for (let asked = 0; asked < WORKERS_ASKED && untried.length; asked++) {
      const [worker = ''] = untried.splice(randomInt(untried.length), 1)
      const question = { type: 'assess', name, args, user } as const
      const answer = await messenger.ask<WorkersView>(link.key(worker), question, AbortSignal.timeout(ASSESS_MS))
      if (answer && 'refusal' in answer) throw new ToolError(answer.refusal.code, answer.refusal.message)
      if (answer) return answer
    }
    return undefined
  }

  async call(spec: ToolSpec, ctx: ToolContext, ticket?: Ticket): Promise<Finished<never>> {
    const { dispatcher, tools } = this
    const { name, idempotent } = spec
    const exec = tools.current as Execution
    const host = dispatcher.link.key(dispatcher.link.id)
    const request: Request = {
      arguments: exec.input,
      parsed: spec.consult === 'arguments' ? { input: exec.input, arguments: exec.arguments } : undefined,
      callId: exec.callId,
      // An agent's roots are folders of this machine, so the worker keeps to its own.
      caller: exec.roots && exec.caller === 'person' ? 'plugin' : exec.caller,
      user: exec.user,
      approved: exec.traits.needsApproval,
      host,
      channel: ticket?.channel ?? host,
      isTraced: exec.trace !== undefined,
      metadata: exec.outgoing,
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
    return passOn(reply, exec)
  }
}

/** A worker's reply as the result of the running call, whose trace gains what the worker's had. */
export function passOn({ result, worker, card, trace: theirs }: Reply, exec: Execution): Finished<never> {
  const { trace } = exec
  if (trace && worker) noteWorker(exec, worker)
  if (trace && theirs) {
    for (const { text, plugin, change } of theirs.notes) trace.note(`on the worker: ${text}`, plugin, change)
    for (const { level, text } of theirs.logs) trace.log(level, text)
    trace.stack = theirs.stack
    trace.causes = theirs.causes ?? []
  }
  if (result.isError) return forward(result, card)
  // A job's handle is not reviewed, and only this host makes those.
  const { jobId, redacted, ...own } = result as typeof result & { redacted?: { value?: Json } }
  if (!redacted) return forward(own, card)
  // A job's result that 0.1 left in Redis has the raw value beside the redacted one.
  const { content, additionalContexts } = own
  const rest = redacted.value === undefined ? { isValueWithheld: true } : redacted
  return forward({ isError: false, content, additionalContexts, ...rest } as ToolResult)
}

function noteWorker({ trace }: Execution, worker: string): void {
  const text = `ran on worker ${worker}`
  if (!trace?.notes.some((note) => note.text === text)) trace?.note(text)
}

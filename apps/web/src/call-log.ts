import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { ToolResult, User } from '@x/dsh-tools'
import type { Job } from '@x/jobs'
import type { Execution, Trace } from '@x/tool-service'
import type { Feed } from './feed.ts'
import { PastCall } from './past-call.ts'
import type { CallSummary, Change } from './protocol.ts'
import type { Toolbox } from './toolbox.ts'

const MAX_ROOTS = 500
const MAX_NESTED = 1000
const MAX_CHARS = 32_000_000

/** Every caller's recent calls, bounded in number and size. A call leaves together with the calls within it. */
export class CallLog {
  private readonly byId = new Map<string, PastCall>()
  /** Oldest first. */
  private readonly roots = new Set<PastCall>()
  private readonly byExec = new WeakMap<Execution, PastCall>()
  /** Running outermost calls, by session and call id, which is how a job's work is known for theirs. */
  private readonly running = new Map<string, PastCall>()
  private readonly byJob = new Map<string, (result: ToolResult) => void>()
  /** The text of each form that was sent, until its call starts. It may not be valid JSON. */
  private readonly typed = new Map<string, string>()
  private withWholeValue: PastCall | undefined
  private readonly changed = new Set<PastCall>()
  private readonly dropped: string[] = []
  private size = 0

  constructor(
    private readonly ctx: Context,
    private readonly feed: Feed,
  ) {
    ctx.on('tools/start', (exec) => this.start(exec))
    ctx.on('tools/result', (exec, result) => this.settle(exec, result))
    ctx.on('tools/progress', (exec, progress) => {
      const call = this.byExec.get(exec)
      if (call?.isRunning) this.touch(Object.assign(call, { progress }))
    })
    ctx.on('jobs/change', (job) => this.follow(job))
  }

  get(id: string): PastCall | undefined {
    return this.byId.get(id)
  }

  of(exec: Execution): PastCall | undefined {
    return this.byExec.get(exec)
  }

  /** The latest try at one of a session's calls. */
  find(session: string, callId: string): PastCall | undefined {
    return [...this.roots].findLast((call) => call.isFor(session, callId))
  }

  list(): CallSummary[] {
    return [...this.roots].map((call) => call.summary())
  }

  /** Starts a person's call, and resolves to its id. The call outlives the request, so it survives a page reload. */
  async run(toolbox: Toolbox, name: string, text: string, user: User | undefined): Promise<string> {
    const callId = `call_${randomUUID()}`
    const controller = new AbortController()
    this.typed.set(callId, text)
    const { id } = await new Promise<Trace>((onTrace) =>
      toolbox.execute({ name, arguments: text, user, callId, signal: controller.signal, onTrace }),
    ).finally(() => this.typed.delete(callId))
    const call = this.byId.get(id)
    if (call?.isRunning) call.cancel ??= () => controller.abort()
    return id
  }

  private start(exec: Execution): void {
    // An eval's calls run no body, and would crowd out those that did.
    if (exec.agent?.ownSessions) return
    const parent = exec.parent && this.byExec.get(exec.parent)
    if (exec.parent && !(parent?.root.isRunning && parent.root.descendants++ < MAX_NESTED)) return
    const earlier = !parent && exec.tool?.background && this.running.get(keyOf(exec.agent?.id, exec.callId))
    if (earlier) {
      earlier.continueWith(exec.trace as Trace)
      this.watch(exec, earlier)
      return
    }
    const call = new PastCall(exec, parent, this.typed.get(exec.callId))
    this.byId.set(call.id, call)
    this.watch(exec, call)
    if (parent) parent.children.push(call)
    else {
      this.roots.add(call)
      this.running.set(keyOf(exec.agent?.id, exec.callId), call)
    }
    this.touch(call)
  }

  private watch(exec: Execution, call: PastCall): void {
    this.byExec.set(exec, call)
    exec.trace?.watch(() => call.isRunning && this.touch(call))
  }

  private settle(exec: Execution, result: ToolResult): void {
    const call = this.byExec.get(exec)
    if (!call || call.id !== exec.trace?.id) return
    const finish = (last: ToolResult): void => {
      if (call.root === call) this.running.delete(keyOf(exec.agent?.id, exec.callId))
      call.finish(last)
      this.keep(call)
    }
    const jobs = !result.isError && result.jobId ? this.ctx.get('jobs') : undefined
    const job = !result.isError && jobs?.get(result.jobId as string)
    if (!job) {
      finish(result)
      return
    }
    Object.assign(call, { jobId: job.id, cancel: () => jobs?.cancel(job.id) })
    this.byJob.set(job.id, (last) => {
      finish(last)
      // No agent is waiting to be told, so the provider may let go of the result.
      if (!job.owner) jobs?.markReported(job.id)
    })
    this.follow(job)
  }

  private follow({ id, owner, callId, progress, result }: Job): void {
    const call = this.running.get(keyOf(owner, callId))
    if (call) this.touch(Object.assign(call, { progress }))
    if (!result) return
    const finish = this.byJob.get(id)
    this.byJob.delete(id)
    finish?.(result)
  }

  private keep(call: PastCall): void {
    if (!this.byId.has(call.id)) return
    this.size += call.size
    this.touch(call)
    if (call.wholeValue) {
      if (this.withWholeValue) this.withWholeValue.wholeValue = undefined
      this.withWholeValue = call
    }
    for (const oldest of this.roots) {
      if (this.roots.size <= MAX_ROOTS && this.size <= MAX_CHARS) break
      if (!oldest.isRunning && oldest !== call.root) this.drop(oldest)
    }
    // One call's nested calls may fill the log by themselves. Later ones are then only counted.
    if (this.size > MAX_CHARS) call.root.descendants = MAX_NESTED
  }

  private drop(call: PastCall): void {
    if (this.roots.delete(call) && this.feed.hasListeners) this.dropped.push(call.id)
    this.byId.delete(call.id)
    this.changed.delete(call)
    if (call === this.withWholeValue) this.withWholeValue = undefined
    this.size -= call.size
    for (const child of call.children) this.drop(child)
  }

  private touch({ root }: PastCall): void {
    root.revision++
    if (!this.feed.hasListeners) return
    this.changed.add(root)
    this.feed.publishLatest(this.takeChanges)
  }

  private readonly takeChanges = (): Change => {
    const changed = [...this.changed].map((call) => call.summary())
    this.changed.clear()
    return { type: 'calls', changed, dropped: this.dropped.splice(0) }
  }
}

const keyOf = (session: string | undefined, callId: string): string => `${session ?? ''}/${callId}`

import type { Context, Fiber, Plugin } from '@deepseek-ai/cordis'
import { lostPolicyOf, missingServices, PLUGIN_NAME } from '@x/tool-service/internal'
import type { Row } from './config/rows.ts'
import { diagnose, type PluginProblem, type PluginStatus } from './status.ts'

const SLOT = Symbol('slot')
const START_LIMIT_MS = 60_000

/** A row with its code imported and its config checked. */
export interface Version {
  row: Row
  plugin: Plugin
}

export const slotOf = (ctx: Context): Slot | undefined => (ctx as { [SLOT]?: Slot })[SLOT]

const slotsOfFibers = new WeakMap<Fiber, Slot | undefined>()

/** Each slot asks this of every fiber at every change, and a context's proxy is slow to answer. */
function slotOfFiber(fiber: Fiber): Slot | undefined {
  if (!slotsOfFibers.has(fiber)) slotsOfFibers.set(fiber, slotOf(fiber.ctx))
  return slotsOfFibers.get(fiber)
}

/** Rejects if `work` takes so long that it must be stuck. */
export async function inTime<T>(work: Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined
  const limit = new Promise<never>((_, reject) => {
    timer = setTimeout(
      () => reject(new Error(`It was still loading after ${START_LIMIT_MS / 1000} s.`)),
      START_LIMIT_MS,
    )
  })
  return Promise.race([work, limit]).finally(() => clearTimeout(timer))
}

/** The place of one row, and the version of its plugin that runs there. */
export class Slot {
  file: string | undefined
  /** The plugin's own files. */
  files: ReadonlySet<string> = new Set()
  problem: PluginProblem | undefined
  /** The user has chosen to go on without it. */
  private isWaived = false
  /** It has run, so what it adds is known. If it now waits for a service, that is no failure to load. */
  private hasRun = false
  private running: (Version & { fiber: Fiber }) | undefined
  private readonly ctx: Context
  private readonly registry: Context['registry']

  constructor(
    root: Context,
    public row: Row,
  ) {
    this.ctx = root.extend({ [SLOT]: this, [PLUGIN_NAME]: row.id }).intercept('logger', { name: row.id })
    this.registry = root.registry
  }

  fail(error: unknown): void {
    this.problem = diagnose(error, this.files)
  }

  /** It never got to say what it adds, so it may have been there for hooks or guards. */
  get mayHoldUnknownPolicy(): boolean {
    const { row, running, hasRun, isWaived } = this
    const isAbsent = !running || (!hasRun && missingServices(running.fiber).length > 0)
    return isAbsent && !row.disabled && !row.optional && !isWaived
  }

  waive(): void {
    this.isWaived = true
    const tools = this.ctx.get('tools')
    if (tools) lostPolicyOf(tools).waive(({ fiber }) => slotOf(fiber.ctx) === this)
  }

  /** Runs `version` in place of the present one, which comes back if it fails or lacks a service. */
  async swap(version: Version): Promise<void> {
    const previous = this.status().state === 'waiting' ? undefined : this.running
    await this.stop()
    try {
      const missing = await this.start(version)
      if (previous && missing.length)
        throw new Error(`It needs a service that no plugin provides: ${missing.join(', ')}.`)
      this.problem = undefined
      this.isWaived = false
    } catch (error) {
      this.fail(error)
      await this.stop()
      if (previous) await this.start(previous).catch(() => this.stop())
    }
  }

  /** Waits until the plugin and its children have finished starting, and stops it if one has failed since. */
  async settle(): Promise<void> {
    try {
      await this.started()
      this.hasRun ||= !!this.running && !missingServices(this.running.fiber).length
    } catch (error) {
      this.fail(error)
      await this.stop()
    }
  }

  async stop(): Promise<void> {
    const { running } = this
    this.running = undefined
    this.hasRun = false
    if (running) await inTime(running.fiber.dispose()).catch((error) => this.ctx.logger.error(error))
  }

  status(): PluginStatus {
    const { row, file, problem, running } = this
    const missing = running ? missingServices(running.fiber) : []
    const runningState = missing.length ? 'waiting' : problem ? 'stale' : 'active'
    const state = row.disabled ? 'disabled' : running ? runningState : 'failed'
    const tools = this.ctx.get('tools')
    const hasLostPolicy =
      !!tools &&
      lostPolicyOf(tools)
        .list()
        .some(({ fiber }) => slotOf(fiber.ctx) === this)
    return {
      id: row.id,
      name: row.name,
      file,
      state,
      problem,
      missing,
      childrenMissing: missing.length ? [] : [...new Set(this.fibers().flatMap(missingServices))],
      optional: row.optional,
      blocksCalls: this.mayHoldUnknownPolicy || hasLostPolicy,
    }
  }

  private async start(version: Version): Promise<string[]> {
    // Cordis hands back a thenable view of the fiber; its context leads to the fiber itself.
    const { fiber } = this.ctx.plugin(version.plugin, version.row.config ?? {}).ctx
    this.running = { ...version, fiber }
    await this.started()
    return missingServices(fiber)
  }

  private async started(): Promise<void> {
    do await inTime(Promise.all(this.fibers().map((fiber) => fiber.await())))
    while (this.fibers().some((fiber) => fiber.inertia))
  }

  /** The plugin's own fiber, and its children's. */
  private fibers(): Fiber[] {
    const all = [...this.registry.values()].flatMap(({ fibers }) => [...fibers])
    return all.filter((fiber) => slotOfFiber(fiber) === this)
  }
}

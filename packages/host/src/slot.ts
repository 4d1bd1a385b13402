import type { Context, Fiber, Plugin } from '@deepseek-ai/cordis'
import { missingServices } from '@x/tool-service/internal'
import type { Row } from './config/rows.ts'
import { mayHoldPolicy } from './policy.ts'
import { diagnose, type PluginProblem, type PluginStatus } from './status.ts'

const SLOT = Symbol('slot')
const START_LIMIT_MS = 60_000

/** A row with its code imported and its config checked. */
export interface Version {
  row: Row
  plugin: Plugin
}

export const slotOf = (ctx: Context): Slot | undefined => (ctx as { [SLOT]?: Slot })[SLOT]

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
  isWaived = false
  private running: (Version & { fiber: Fiber }) | undefined
  private readonly ctx: Context

  constructor(
    root: Context,
    public row: Row,
  ) {
    this.ctx = root.extend({ [SLOT]: this })
  }

  fail(error: unknown): void {
    this.problem = diagnose(error, this.files)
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
    } catch (error) {
      this.fail(error)
      await this.stop()
    }
  }

  async stop(): Promise<void> {
    const { running } = this
    this.running = undefined
    if (running) await inTime(running.fiber.dispose()).catch((error) => this.ctx.logger.error(error))
  }

  status(): PluginStatus {
    const { row, file, problem, running } = this
    const missing = running ? missingServices(running.fiber) : []
    const runningState = missing.length ? 'waiting' : problem ? 'stale' : 'active'
    const state = row.disabled ? 'disabled' : running ? runningState : 'failed'
    const isAbsent = state === 'failed' || state === 'waiting'
    return {
      id: row.id,
      name: row.name,
      file,
      state,
      problem,
      missing,
      blocksCalls: isAbsent && !this.isWaived && mayHoldPolicy(file),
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
    const own = (): Fiber[] =>
      [...this.ctx.registry.values()].flatMap(({ fibers }) => [...fibers]).filter((fiber) => slotOf(fiber.ctx) === this)
    do await inTime(Promise.all(own().map((fiber) => fiber.await())))
    while (own().some((fiber) => fiber.inertia))
  }
}

import { resolve } from 'node:path'
import { type Context, Logger, Service } from '@deepseek-ai/cordis'
import {
  ArgumentValidator,
  type Json,
  type Tool,
  type ToolDefinition,
  ToolError,
  type ToolResult,
  type ToolSchema,
} from '@x/dsh-tools'
import { OutputValidator, toDefinition } from '@x/dsh-tools/internal'
import { ambient, type Hold, runningCall } from './ambient.ts'
import { ApprovalService } from './approval.ts'
import type { Call } from './call.ts'
import { callOf } from './call-context.ts'
import { Config, type Settings, type ToolMode, type ToolsConfig } from './config.ts'
import { serveIsolates, trackCallerCheaply, unproxied } from './cordis-internals.ts'
import type { CallInput, Execution, Guard } from './execution.ts'
import { Hooks, refuseMisspeltEvent } from './hooks.ts'
import { type JobStarter, Pipeline } from './pipeline.ts'
import type { Restriction, ToolEntry } from './registry.ts'
import { type Scope, scopeOf } from './scope.ts'
import { Sequence } from './sequence.ts'

/** Chooses, from all the tools in a scope, what a model is offered. */
export type Presenter = (tools: readonly ToolDefinition[]) => readonly ToolSchema[]

/**
 * `ctx.tools`. What a plugin adds through it applies in that plugin's scope, and goes when the plugin unloads.
 *
 * @example
 * ctx.tools.register(greet)
 * await ctx.tools.execute('greet', { who: 'Ada' })
 */
export class ToolService extends Service {
  static readonly Config = Config
  declare readonly ctx: Context
  readonly settings: Readonly<Settings>
  private readonly pipeline: Pipeline
  private readonly presenters = new Map<ToolMode, Presenter>([['native', (tools) => tools]])

  constructor(ctx: Context, config: ToolsConfig = {}) {
    super(ctx, 'tools')
    trackCallerCheaply(this)
    serveIsolates(ctx, 'tools')
    this.settings = { ...Config(config), cwd: resolve(config.cwd ?? '') } as Settings
    const hooks = new Hooks(ctx)
    this.pipeline = new Pipeline(
      this.settings,
      hooks,
      unproxied(ctx.get('approval') ?? new ApprovalService(ctx, hooks)),
    )
    const exporter: Parameters<typeof Logger.format>[0] = {
      levels: { default: 3 },
      export: (message) => runningCall()?.trace?.log(message.type, Logger.format(exporter, message)),
    }
    ctx.logger.exporter(exporter)
    ctx.on('internal/listener', refuseMisspeltEvent, { global: true })
  }

  /** The call whose body is running, if any. */
  get current(): Execution | undefined {
    return originOf(this.ctx)
  }

  /** Adds a tool. It replaces one of the same name until it is disposed; a `fallback` yields to any other. */
  register(given: ToolDefinition | Tool, { fallback = false } = {}): () => void {
    const { ctx: owner, pipeline, settings } = this
    const tool = toDefinition(given)
    const scope = scopeOf(owner)
    const plugin = owner.fiber.name
    const earlier = pipeline.registry.stack(scope, tool.name).at(-1)
    if (earlier && !fallback) owner.logger.info('tool %s replaces the one from %s', tool.name, earlier.plugin)
    const input = new ArgumentValidator(tool, {
      maxBytes: settings.maxArgumentBytes,
      maxDepth: settings.maxArgumentDepth,
    })
    const registration = { tool, plugin, owner, input, output: new OutputValidator(tool), fallback }
    return this.changeTools(() => pipeline.registry.addTool(scope, registration))
  }

  /** Hides tools from this scope. A hidden tool cannot be called there, not even by another tool. */
  restrict(restriction: Restriction): () => void {
    const { ctx, pipeline } = this
    return this.changeTools(() => pipeline.registry.addRestriction(scopeOf(ctx), restriction))
  }

  /** Adds a last check before the body. It sees the final arguments, and can only refuse. */
  guard(guard: Guard): () => void {
    const { ctx, pipeline } = this
    return ctx.effect(() => pipeline.registry.addGuard(scopeOf(ctx), { guard, plugin: ctx.fiber.name }))
  }

  get(name: string): ToolDefinition | undefined {
    return this.entry(name)?.tool
  }

  /** A tool with the plugin that registered it. */
  entry(name: string): ToolEntry | undefined {
    return this.pipeline.registry.find(visibleScope(this.ctx), name)
  }

  /** The registrations that the tool of this name has replaced, oldest first. */
  replaced(name: string): readonly ToolEntry[] {
    return this.pipeline.registry.stack(scopeOf(this.ctx), name).slice(0, -1)
  }

  /** Every tool in this scope, by name. The same array is returned until something changes. */
  list(): readonly ToolDefinition[] {
    const view = this.pipeline.registry.view(visibleScope(this.ctx))
    view.sorted ??= Object.freeze(
      [...view.tools.values()].map(({ tool }) => tool).sort((a, b) => (a.name < b.name ? -1 : 1)),
    )
    return view.sorted
  }

  schemas(): ToolSchema[] {
    return this.list().map(({ name, description, parameters }) => ({ name, description, parameters }))
  }

  /** What a model is offered in the configured mode. */
  offered(): readonly ToolSchema[] {
    const { mode } = this.settings
    const present = this.presenters.get(mode)
    if (present) return present(this.list())
    throw new Error(`Tool mode "${mode}" needs the ${mode === 'search' ? '@x/tool-search' : '@x/code-mode'} plugin.`)
  }

  /** Implements a mode. While its tools stay the same, `presenter` should return the same array. */
  present(mode: ToolMode, presenter: Presenter): () => void {
    const { presenters } = this
    return this.ctx.effect(() => {
      presenters.set(mode, presenter)
      return () => void presenters.delete(mode)
    })
  }

  /** Resolves to the value, or rejects with a `ToolError`. */
  execute<Value = Json>(name: string, args?: unknown): Promise<Value>
  /** Always resolves, to a result. */
  execute(input: CallInput): Promise<ToolResult>
  execute(target: string | CallInput, args?: unknown): Promise<unknown> {
    const { ctx, pipeline } = this
    const origin = originOf(ctx)
    if (typeof target !== 'string') return pipeline.start(target, callScope(ctx, origin, target), origin)
    return pipeline.start({ name: target, arguments: args }, callScope(ctx, origin), origin).then((result) => {
      if (result.isError)
        throw new ToolError(result.error.code, result.error.message, { ...result.error, tool: target })
      return result.value
    })
  }

  /**
   * An `execute` whose calls run in the order made, and overlap only where their tools say that is safe.
   *
   * @example const results = await Promise.all(calls.map(ctx.tools.sequence()))
   */
  sequence(): (input: CallInput) => Promise<ToolResult> {
    const { ctx, pipeline } = this
    const origin = originOf(ctx)
    const sequence = new Sequence()
    return (input) => sequence.add((place) => pipeline.start(input, callScope(ctx, origin, input), origin, { place }))
  }

  /** For a provider of jobs: has `background` calls handed to `starter` once policy has passed them. */
  startJobsWith(starter: JobStarter): () => void {
    const { pipeline } = this
    return this.ctx.effect(() => {
      pipeline.startJob = starter
      return () => {
        if (pipeline.startJob === starter) pipeline.startJob = undefined
      }
    })
  }

  /** For a provider of jobs: runs a call that policy has already passed, from `tools/execute` on. */
  resume(input: CallInput): Promise<ToolResult> {
    return this.pipeline.start(input, callScope(this.ctx, undefined, input), undefined, { admitted: true })
  }

  /** Runs `work` as no part of the running call, so that it can outlive that call. */
  detach<T>(work: () => T): T {
    return ambient.run(undefined, work)
  }

  /** Makes calls wait between stages until `work` ends. A host swaps plugins in here; `work`'s own calls go on. */
  async holdCalls<T>(work: () => Promise<T>): Promise<T> {
    const { pipeline } = this
    while (pipeline.hold) await pipeline.hold.done
    const hold: Hold = { done: Promise.resolve() }
    pipeline.hold = hold
    const outcome = ambient
      .run(hold, async () => work())
      .finally(() => {
        pipeline.hold = undefined
      })
    hold.done = Promise.allSettled([outcome])
    return outcome
  }

  /** Orders hooks and same-named tools by their plugins' ranks. A host calls it so that a reload keeps the order. */
  reorder(rankOf: (owner: Context) => number): void {
    const { ctx, pipeline } = this
    const compare = (a: Context, b: Context): number => rankOf(a) - rankOf(b)
    pipeline.hooks.sort(compare)
    pipeline.registry.sort(scopeOf(ctx), compare)
    pipeline.hooks.notify('tools/change', undefined)
  }

  private changeTools(change: () => () => void): () => void {
    const { hooks } = this.pipeline
    return this.ctx.effect(() => {
      const undo = change()
      hooks.notify('tools/change', undefined)
      return () => {
        undo()
        hooks.notify('tools/change', undefined)
      }
    })
  }
}

const originOf = (ctx: Context): Call | undefined => callOf(ctx) ?? runningCall()

const visibleScope = (ctx: Context): Scope => callScope(ctx, originOf(ctx))

/** A nested call stays in its parent's scope, so that scope's restrictions and hooks hold for it too. */
function callScope(ctx: Context, origin: Call | undefined, input?: CallInput): Scope {
  const scope = scopeOf(input?.agent?.ctx ?? ctx)
  return origin?.scope.chain.includes(scope) ? origin.scope : scope
}

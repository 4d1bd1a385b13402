import { resolve } from 'node:path'
import { type Context, Logger, Service } from '@deepseek-ai/cordis'
import {
  type Json,
  resultValue,
  type Tool,
  type ToolDefinition,
  type ToolResult,
  type ToolSchema,
  type User,
} from '@x/dsh-tools'
import { toDefinition } from '@x/dsh-tools/internal'
import { ambient, originOf } from './ambient.ts'
import { ApprovalService } from './approval.ts'
import { Call, type CallSite } from './call.ts'
import { callSiteOf, noteToolOwner } from './call-site.ts'
import { Config, type Settings, type ToolMode, type ToolsConfig } from './config.ts'
import {
  beforeProviding,
  noteListenersAsGiven,
  serveIsolates,
  trackCallerCheaply,
  unproxied,
} from './cordis-internals.ts'
import { createScope, type DisposableScope, refuseSharedService, type ScopeOptions } from './create-scope.ts'
import type { CallInput, Execution, Guard } from './execution.ts'
import { CALL_EVENTS, Hooks, pluginOf, refuseMisspeltEvent } from './hooks.ts'
import { LostPolicy } from './lost-policy.ts'
import { ADMITTED_CALL, run } from './pipeline.ts'
import { Registration, Registry, type Restriction, type ToolEntry } from './registry.ts'
import { RUNTIME, type Runtime } from './runtime.ts'
import { type Scope, scopeOf } from './scope.ts'
import { Sequence } from './sequence.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    tools: ToolService
  }
}

/** Whom a list is for. Default: the running call's user, or the scope's. */
export interface Viewer {
  user?: User | undefined
}

export type CallOptions = Omit<CallInput, 'name' | 'arguments'>

export interface ResumeInput extends Pick<CallInput, 'signal' | 'onProgress' | 'onTrace'> {
  /** The call that policy has passed. */
  admitted: Execution
  /** Runs in place of the tool's own body. */
  execute?: ToolDefinition['execute']
}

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
  readonly [RUNTIME]: Runtime
  private readonly presenters = new Map<ToolMode, Presenter>([['native', (tools) => tools]])

  constructor(ctx: Context, config: ToolsConfig = {}) {
    super(ctx, 'tools')
    trackCallerCheaply(this)
    serveIsolates(ctx, 'tools')
    noteListenersAsGiven(ctx)
    beforeProviding(ctx, refuseSharedService)
    this.settings = { ...Config(config), cwd: resolve(config.cwd ?? '') } as Settings
    const hooks = new Hooks(ctx)
    const lostPolicy = new LostPolicy(hooks)
    ctx.on('internal/listener', refuseMisspeltEvent, { global: true })
    hooks.keepInScopes(CALL_EVENTS, lostPolicy.watch)
    const approval = unproxied(ctx.get('approval') ?? new ApprovalService(ctx))
    const { settings } = this
    this[RUNTIME] = {
      settings,
      registry: new Registry(),
      hooks,
      approval,
      lostPolicy,
      hold: undefined,
      startJob: undefined,
    }
    const exporter: Parameters<typeof Logger.format>[0] = {
      levels: { default: 3 },
      export: (message) => originOf(ctx)?.trace?.log(message.type, Logger.format(exporter, message)),
    }
    ctx.logger.exporter(exporter)
  }

  /** The call whose body is running, if any. */
  get current(): Execution | undefined {
    return originOf(this.ctx)
  }

  /** Adds a tool. It replaces one of the same name until it is disposed; a `fallback` yields to any other. */
  register(given: ToolDefinition | Tool, { fallback = false } = {}): () => void {
    const { ctx: owner, settings } = this
    const { registry } = this[RUNTIME]
    const registration = new Registration(toDefinition(given), owner, settings, fallback)
    const { name } = registration.tool
    const earlier = registry.stack(scopeOf(owner), name).at(-1)
    if (earlier && !fallback) owner.logger.info('tool %s replaces the one from %s', name, earlier.plugin)
    noteToolOwner(owner)
    return this.changeTools(() => registry.addTool(scopeOf(owner), registration))
  }

  /** Hides tools from this scope. A hidden tool cannot be called there, not even by another tool. */
  restrict(restriction: Restriction): () => void {
    const { registry, lostPolicy } = this[RUNTIME]
    const { ctx } = this
    return this.changeTools(() => lostPolicy.watch(ctx, registry.addRestriction(scopeOf(ctx), restriction)))
  }

  /** Adds a last check before the body. It sees the final arguments, and can only refuse. */
  guard(guard: Guard): () => void {
    const { registry, lostPolicy } = this[RUNTIME]
    const { ctx } = this
    return ctx.effect(() =>
      lostPolicy.watch(ctx, registry.addGuard(scopeOf(ctx), { guard, plugin: pluginOf({ ctx }) })),
    )
  }

  /**
   * A scope of its own: the tools, hooks and guards that are added through its `ctx` apply there alone.
   *
   * @example const { ctx, dispose } = tools.createScope({ user })
   */
  createScope(options: ScopeOptions = {}): DisposableScope {
    return createScope(this.ctx, options)
  }

  get(name: string, viewer?: Viewer): ToolDefinition | undefined {
    return this.entry(name, viewer)?.tool
  }

  /** A tool with the plugin that registered it. */
  entry(name: string, viewer?: Viewer): ToolEntry | undefined {
    const { scope, user } = callSiteOf(this.ctx)
    return this[RUNTIME].registry.find(scope, name, viewer?.user ?? user)
  }

  /** The tool of the same name that `entry` takes the place of, in its own scope or an outer one. */
  replacedBy(entry: ToolEntry): ToolEntry | undefined {
    const { registry } = this[RUNTIME]
    const stack = (scope: Scope | undefined): ToolEntry[] =>
      scope ? [...stack(scope.parent), ...registry.stack(scope, entry.tool.name)] : []
    const all = stack(scopeOf(entry.owner))
    return all[all.indexOf(entry) - 1]
  }

  /** The tools in this scope that the user may see, by name. The same array is returned until something changes. */
  list(viewer?: Viewer): readonly ToolDefinition[] {
    const { scope, user } = callSiteOf(this.ctx)
    return this[RUNTIME].registry.list(scope, viewer?.user ?? user)
  }

  schemas(viewer?: Viewer): ToolSchema[] {
    return this.list(viewer).map(({ name, description, parameters }) => ({ name, description, parameters }))
  }

  /** What a model is offered in the configured mode. */
  offered(viewer?: Viewer): readonly ToolSchema[] {
    const { mode } = this.settings
    const present = this.presenters.get(mode)
    if (present) return present(this.list(viewer))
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

  /** Always resolves, to a result. */
  execute(input: CallInput): Promise<ToolResult>
  /** Resolves to the value, or rejects with a `ToolError`. */
  execute<Value = Json>(name: string, args?: unknown, options?: CallOptions): Promise<Value>
  execute(target: string | CallInput, args?: unknown, options?: CallOptions): Promise<unknown> {
    const { ctx, [RUNTIME]: runtime } = this
    if (typeof target !== 'string') return start(runtime, target, callSiteOf(ctx, target.agent))
    const input = { ...options, name: target, arguments: args }
    return start(runtime, input, callSiteOf(ctx, input.agent)).then((result) => resultValue(result, target))
  }

  /**
   * An `execute` whose calls run in the order made, and overlap only where their tools say that is safe.
   *
   * @example const results = await Promise.all(calls.map(ctx.tools.sequence()))
   */
  sequence(): (input: CallInput) => Promise<ToolResult> {
    const { ctx, [RUNTIME]: runtime } = this
    const origin = originOf(ctx)
    const sequence = new Sequence()
    return (input) =>
      sequence.add(input.name, (place) => start(runtime, input, { ...callSiteOf(ctx, input.agent, origin), place }))
  }

  /** For a provider of jobs: runs a call that policy has already passed, from `tools/execute` on. */
  resume({ admitted, execute, ...controls }: ResumeInput): Promise<ToolResult> {
    const runtime = this[RUNTIME]
    const { name, callId, scope, user, checked, traits, registration } = admitted as Call
    const site = { scope, inherited: admitted, user, parent: undefined, depth: 0 }
    const call = new Call({ name, callId, ...controls }, site, runtime.hooks, runtime.settings)
    Object.assign(call, { checked, traits, registration, execute, isParsed: true })
    return run(call, runtime, ADMITTED_CALL)
  }

  /** Runs `work` as no part of the running call, so that it can outlive that call. */
  detach<T>(work: () => T): T {
    return ambient.run(undefined, work)
  }

  private changeTools(change: () => () => void): () => void {
    const { hooks } = this[RUNTIME]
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

const start = (runtime: Runtime, input: CallInput, site: CallSite): Promise<ToolResult> =>
  run(new Call(input, site, runtime.hooks, runtime.settings), runtime)

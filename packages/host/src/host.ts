import { existsSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { fileURLToPath } from 'node:url'
import { isDeepStrictEqual } from 'node:util'
import { type Context, Service } from '@deepseek-ai/cordis'
import { messageOf } from '@x/dsh-tools'
import { guardFor, Hooks, holdCalls, reorder, toPlugin } from '@x/tool-service/internal'
import { checkConfig } from './config/check.ts'
import { entryFile } from './config/packages.ts'
import { composeRows, type Layer, type Row } from './config/rows.ts'
import type { HookSettings } from './loader/aliases.ts'
import { isInstalled } from './loader/files.ts'
import { ModuleGraph } from './loader/modules.ts'
import { inTime, Slot, slotOf, type Version } from './slot.ts'
import { describeStatus, type PluginStatus } from './status.ts'
import { Watcher } from './watcher.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    host: Host
  }
  interface Events {
    /** Plugins were loaded or reloaded, or one's state changed. */
    'host/change'(): void
    /** A saved change to a row's files or config has loaded, and calls now reach it. */
    'host/reloaded'(id: string): void
    /** A server is about to unload every plugin. It waits for what listeners return. */
    'host/stopping'(): unknown
  }
}

export interface HostOptions extends HookSettings {
  layers: readonly Layer[]
  /** Plugins that ship with the host, by name. */
  builtIns: Record<string, () => Promise<object>>
  /** A last word on the rows, such as leaving out one that the others make needless. */
  adjust?(rows: Row[]): Row[]
  /** Reload a plugin or patch file when it is saved. */
  watch?: boolean
}

/** Some plugins could not be loaded. The message has a few lines on each. */
export class PluginError extends Error {
  override name = 'PluginError'

  constructor(readonly plugins: readonly PluginStatus[]) {
    // Where one has failed, those that wait are most likely waiting for it.
    const failed = plugins.filter(({ problem }) => problem)
    super((failed.length ? failed : plugins).map(describeStatus).join('\n'))
  }
}

/** `ctx.host`: loads the rows that some config layers come to, and keeps them up to date. */
export class Host extends Service {
  /** Why the patch files, as last saved, could not be used. The rows from before are still in force. */
  configProblem: string | undefined
  private readonly root: Context
  private readonly hooks: Hooks
  private readonly watcher: Watcher | undefined
  private readonly patchFiles = new Set<string>()
  private slots = new Map<string, Slot>()
  private updating: Promise<unknown> = Promise.resolve()
  private following: Promise<unknown> | undefined
  private removeBlock: (() => void) | undefined

  constructor(
    ctx: Context,
    private readonly options: HostOptions,
  ) {
    super(ctx, 'host')
    this.root = ctx
    this.hooks = new Hooks(ctx)
    if (options.watch)
      this.watcher = new Watcher(
        () => this.watchedFiles(),
        (files) => void this.reload(files),
      )
    ctx.effect(() => () => this.watcher?.close())
    ctx.on('internal/service', () => void this.followServices(), { global: true })
  }

  /** Loads every row. A wrong patch throws; a plugin that fails shows in `plugins()`. */
  async start(): Promise<void> {
    const readAt = Date.now()
    const done = this.compose().then((rows) => this.update(rows, new Set(), readAt))
    this.updating = done.catch(() => {})
    await done
  }

  plugins(): PluginStatus[] {
    return [...this.slots.values()].map((slot) => slot.status())
  }

  /** What is wrong with the plugins that are not running as written, if any. */
  problems(): PluginError | undefined {
    const troubled = this.plugins().filter(({ state }) => state !== 'active' && state !== 'disabled')
    return troubled.length ? new PluginError(troubled) : undefined
  }

  /** The id of the row that a context, such as a tool's owner, belongs to. */
  rowOf(ctx: Context): string | undefined {
    return slotOf(ctx)?.row.id
  }

  /** Lets calls go on without a plugin that is blocking them. For a person to decide, never a model. */
  waive(id: string): void {
    this.slots.get(id)?.waive()
    this.publish()
  }

  /** Reloads what depends on some files. Whatever fails leaves the last good version running. */
  reload(files: readonly string[]): Promise<void> {
    const logger = this.root.logger('host')
    const work = async (): Promise<void> => {
      const readAt = Date.now()
      let rows = [...this.slots.values()].map(({ row }) => row)
      const patches = files.filter((file) => this.patchFiles.has(file))
      try {
        // An editor may empty a file before it writes it, and that must not unload the plugins in it.
        const empty = patches.find((file) => existsSync(file) && statSync(file).size === 0)
        if (empty) throw new Error(`${empty}: the file is empty. For no rows, write [].`)
        if (patches.length) [rows, this.configProblem] = [await this.compose(), undefined]
      } catch (error) {
        this.configProblem = messageOf(error)
        logger.error('%s\n  The last good config is still in force.', this.configProblem)
      }
      const stale = files.length > patches.length ? this.graph.invalidate(files) : new Set<string>()
      for (const slot of await this.update(rows, stale, readAt)) {
        const status = slot.status()
        if (status.state === 'active' || status.state === 'disabled') logger.info('reloaded %s', status.id)
        else logger.error('%s', describeStatus(status))
        if (status.state === 'active') this.hooks.notify('host/reloaded', undefined, status.id)
      }
    }
    const done = this.updating.then(work).catch((error) => logger.error(error))
    this.updating = done
    return done
  }

  /** A service that comes or goes outside a reload starts or stops the plugins that need it. */
  private followServices(): Promise<unknown> {
    this.following ??= this.updating.then(async () => {
      this.following = undefined
      for (const slot of this.slots.values()) await slot.settle()
      this.publish()
    })
    return this.following
  }

  private async compose(): Promise<Row[]> {
    const { layers, builtIns, homeURL, adjust } = this.options
    const rows = await composeRows(layers, {
      home: dirname(fileURLToPath(homeURL)),
      isBuiltIn: (name) => Object.hasOwn(builtIns, name),
      onFile: (file) => this.patchFiles.add(file),
      warn: (message) => this.root.logger('host').warn('%s', message),
    })
    return adjust?.(rows) ?? rows
  }

  /** Brings the slots into line with `rows`, and returns those that it touched. */
  private async update(rows: Row[], stale: Set<string>, readAt: number): Promise<Slot[]> {
    const before = this.slots
    const slots = new Map(rows.map((row) => [row.id, before.get(row.id) ?? new Slot(this.root, row)]))
    const touched = rows.flatMap((row) => {
      const slot = slots.get(row.id) as Slot
      const isCurrent = before.has(row.id) && isSameRow(slot.row, row) && !stale.has(slot.file as string)
      slot.row = row
      return isCurrent ? [] : slot
    })
    // Built-in plugins go first: they need no module hooks, and load faster before there are any.
    const versions = new Map<Slot, Version | undefined>()
    for (const isBuiltIn of [true, false]) {
      const group = touched.filter(({ row }) => !row.disabled && !row.target === isBuiltIn)
      await Promise.all(group.map(async (slot) => versions.set(slot, await this.prepare(slot))))
    }

    const queue = [...touched]
    const swapNext = async (): Promise<void> => {
      const slot = queue.shift() as Slot
      const version = versions.get(slot)
      if (version) await slot.swap(version)
    }
    // From the moment that there is a tool service, calls wait until every hook is in place.
    while (queue.length && !this.root.get('tools')) await swapNext()
    const swap = async (): Promise<void> => {
      for (const [id, slot] of before) if (!slots.has(id) || slot.row.disabled) await slot.stop()
      while (queue.length) await swapNext()
      for (const slot of slots.values()) await slot.settle()
      this.slots = slots
      const order = [...slots.values()]
      const rankOf = (ctx: Context): number => order.indexOf(slotOf(ctx) as Slot) + 1 || order.length + 1
      const tools = this.root.get('tools')
      if (before.size && tools) reorder(tools, rankOf)
      this.publish()
    }
    const tools = this.root.get('tools')
    await (tools ? holdCalls(tools, swap) : swap())
    this.watcher?.follow(readAt)
    return touched
  }

  private watchedFiles(): string[] {
    const own = [...this.slots.values()].flatMap(({ file }) => (file ? [...this.graph.filesOf(file)] : []))
    return [...this.patchFiles, ...own.filter((file) => !isInstalled(file))]
  }

  /** Reading this installs the module hooks, which a host of built-in plugins alone never needs. */
  private get graph(): ModuleGraph {
    const { homeURL, aliases } = this.options
    return ModuleGraph.get({ homeURL, aliases })
  }

  /** Imports a row's plugin and checks its config, without disturbing the version that runs. */
  private async prepare(slot: Slot): Promise<Version | undefined> {
    const { row } = slot
    try {
      const plugin = toPlugin(await inTime(this.import(slot)), row.id)
      await checkConfig(row, plugin)
      return { row, plugin }
    } catch (error) {
      slot.fail(error)
      return undefined
    }
  }

  private async import(slot: Slot): Promise<object> {
    const { name, target, locate } = slot.row
    if (!target) {
      if (Object.hasOwn(this.options.builtIns, name)) return (this.options.builtIns[name] as () => Promise<object>)()
      throw new Error(`${locate()}: there is no file or installed package named "${name}".`)
    }
    const file = entryFile(target)
    const { graph } = this
    slot.file = file
    try {
      if (!existsSync(file)) throw new Error(`${locate()}: there is no file ${file}.`)
      return await graph.import(file)
    } finally {
      slot.files = graph.filesOf(file)
    }
  }

  /** Denies every call while a row that is not optional has failed to load, and tells listeners. */
  private publish(): void {
    const ids = [...this.slots.values()].filter((slot) => slot.mayHoldUnknownPolicy).map(({ row }) => row.id)
    const reason = `plugin "${ids.join('", "')}" is not running, and may be there to provide hooks or guards. The user must mend it, disable it, or mark its row optional.`
    const tools = this.root.get('tools')
    this.removeBlock?.()
    this.removeBlock = tools && ids[0] ? guardFor(tools, ids[0], () => reason) : undefined
    this.hooks.notify('host/change', undefined)
  }
}

const isSameRow = ({ locate: _, ...a }: Row, { locate: __, ...b }: Row): boolean => isDeepStrictEqual(a, b)

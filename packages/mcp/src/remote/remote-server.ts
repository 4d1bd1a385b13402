import { setTimeout as sleep } from 'node:timers/promises'
import type { Context } from '@deepseek-ai/cordis'
import { type CallToolResult, ProtocolError, type RequestOptions, type Tool } from '@modelcontextprotocol/client'
import { type JsonObject, type ToolContext, ToolError } from '@x/dsh-tools'
import { RemoteTools } from '@x/tool-service/internal'
import type { Log } from './child-transport.ts'
import type { ServerConfig } from './config.ts'
import { Connection } from './connection.ts'
import { toRemoteTool } from './remote-tools.ts'

const FIRST_RETRY_MS = 250
const LONGEST_RETRY_MS = 60_000
/** A connection that lasted this long was healthy, so retries start afresh. */
const HEALTHY_MS = 10_000
const REFRESH_PAUSE_MS = 100

/** Keeps one server connected and its tools registered. They stay registered while it is away, so prompts stay cached. */
export class RemoteServer {
  private readonly log: Log
  private readonly service: Context['tools']
  private readonly tools: RemoteTools<Tool>
  /** The latest connection, which may be opening or over. */
  private connection: Connection | undefined
  private ready: Promise<Connection> | undefined
  private retry: NodeJS.Timeout | undefined
  private retryMs = FIRST_RETRY_MS
  private lastProblem: string | undefined
  private isStale = false
  private isRefreshing = false
  private isClosed = false
  private callsInFlight = 0

  constructor(
    ctx: Context,
    private readonly name: string,
    private readonly config: ServerConfig,
  ) {
    const logger = ctx.logger('mcp')
    this.log = {
      debug: (text) => logger.debug('%s: %s', name, text),
      warn: (text) => logger.warn('%s: %s', name, text),
    }
    this.service = ctx.tools
    this.tools = new RemoteTools(this.service, {
      name,
      config,
      ask: { reason: `It runs on the MCP server "${name}".`, translations: { zh: `它在 MCP 服务器“${name}”上运行。` } },
      define: (tool, isTrusted) => toRemoteTool(tool, isTrusted, (...call) => this.counted(this.call(...call))),
      warn: this.log.warn,
    })
  }

  /** Resolves when the tools are registered, the first attempt has failed, or `waitMs` has passed. */
  async start(waitMs?: number): Promise<void> {
    let timer: NodeJS.Timeout | undefined
    await new Promise<unknown>((resolve) => {
      this.connect().then(resolve, resolve)
      timer = setTimeout(() => {
        resolve(this.log.warn(`not ready after ${waitMs} ms (startupWaitMs); its tools will be added when it is`))
      }, waitMs)
    })
    clearTimeout(timer)
  }

  /** Calls in flight still finish, and the last of them ends the connection. */
  async close(): Promise<void> {
    this.isClosed = true
    clearTimeout(this.retry)
    if (!this.callsInFlight) await this.connection?.close('it was unloaded')
  }

  private async counted<T>(call: Promise<T>): Promise<T> {
    this.callsInFlight++
    try {
      return await call
    } finally {
      this.callsInFlight--
      if (this.isClosed) void this.close()
    }
  }

  private async call(
    tool: Tool,
    args: JsonObject,
    ctx: ToolContext,
    mayRepeat = true,
  ): Promise<Partial<CallToolResult>> {
    const { signal } = ctx
    if (this.connection?.probing) await this.connection.probing
    const connection = await this.connect()
    const onprogress: RequestOptions['onprogress'] = ({ progress, total, message }) =>
      ctx.progress({ current: progress, total, message })
    // Done as the deadline passes, so that the next call already waits for the verdict.
    signal.addEventListener('abort', () => signal.reason?.code === 'TIMEOUT' && connection.probe())
    try {
      return await connection.call(tool, args, { signal, onprogress }, ctx.tools.current?.outgoing)
    } catch (cause) {
      if (signal.aborted || cause instanceof ProtocolError) throw cause
      const reason = connection.explain(cause)
      if (mayRepeat && connection.isForgotten(cause)) {
        connection.lose(reason)
        return this.call(tool, args, ctx, false)
      }
      const message = `The call to MCP server "${this.name}" got no result, and may or may not have run: ${reason}`
      throw new ToolError('OUTCOME_UNKNOWN', message, { cause })
    }
  }

  private connect(): Promise<Connection> {
    // A connection outlives the call that needed it.
    this.ready ??= this.service.detach(() => this.open())
    return this.ready
  }

  private async open(): Promise<Connection> {
    clearTimeout(this.retry)
    // The old process may hold a lock or a port that the new one needs.
    await this.connection?.close('it was replaced')
    if (this.isClosed) throw new ToolError('TOOL_FAILED', `MCP server "${this.name}" was unloaded.`)
    const openedAt = performance.now()
    const connection = new Connection(this.config, this.log, {
      toolsChanged: () => void this.refresh(),
      lost: (reason) => {
        if (performance.now() - openedAt > HEALTHY_MS) this.retryMs = FIRST_RETRY_MS
        this.retryLater(reason)
      },
    })
    this.connection = connection
    try {
      await connection.open()
      this.tools.update(await connection.listTools())
    } catch (cause) {
      const reason = connection.explain(cause)
      connection.lose(reason)
      throw new ToolError('TOOL_FAILED', `MCP server "${this.name}" is unavailable: ${reason}`, { cause })
    }
    this.lastProblem = undefined
    return connection
  }

  private retryLater(problem: string): void {
    this.ready = undefined
    if (this.isClosed) return
    if (problem !== this.lastProblem) this.log.warn(`unavailable, and will be tried again: ${problem}`)
    this.lastProblem = problem
    // A failed attempt has logged its reason, and planned the next.
    this.retry = setTimeout(() => this.connect().catch(() => {}), this.retryMs).unref()
    this.retryMs = Math.min(this.retryMs * 2, LONGEST_RETRY_MS)
  }

  /** However many changes are announced, one listing runs at a time, with a pause between them. */
  private async refresh(): Promise<void> {
    this.isStale = true
    if (this.isRefreshing) return
    this.isRefreshing = true
    while (this.isStale) {
      const connection = await this.ready?.catch(() => undefined)
      this.isStale = false
      try {
        if (connection) this.tools.update(await connection.listTools())
      } catch (error) {
        if (!connection?.endReason) this.log.warn(`its new tools could not be listed: ${connection?.explain(error)}`)
      }
      await sleep(REFRESH_PAUSE_MS, 0, { ref: false })
    }
    this.isRefreshing = false
  }
}

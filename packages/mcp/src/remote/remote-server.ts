import { setTimeout as sleep } from 'node:timers/promises'
import type { Context } from '@deepseek-ai/cordis'
import type { CallToolResult, Tool } from '@modelcontextprotocol/client'
import { type JsonObject, messageOf, type ToolContext, ToolError } from '@x/dsh-tools'
import { headersFor, RemoteTools } from '@x/tool-service/internal'
import { Login } from '../oauth/login.ts'
import { callRemote, unavailable } from './call.ts'
import type { Log } from './child-transport.ts'
import { placeholderWarnings, type ServerConfig, usesLogin } from './config.ts'
import { Connection, type ConnectionOptions } from './connection.ts'
import { passOnInstructions } from './instructions.ts'
import { type Call, toRemoteTool } from './remote-tools.ts'
import type { LoginOptions, McpServer, ServerStatus } from './servers.ts'
import { UserConnections } from './user-connections.ts'

const FIRST_RETRY_MS = 250
const LONGEST_RETRY_MS = 60_000
/** A connection that lasted this long was healthy, so retries start afresh. */
const HEALTHY_MS = 10_000
const REFRESH_PAUSE_MS = 100

/** Keeps one server connected and its tools registered. They stay registered while it is away, so prompts stay cached. */
export class RemoteServer implements McpServer {
  private readonly log: Log
  private readonly service: Context['tools']
  private readonly tools: RemoteTools<Tool>
  private readonly credentials: Login | undefined
  private readonly users: UserConnections
  private readonly unloaded = new AbortController()
  /** The latest connection, which may be opening or over. */
  private connection: Connection | undefined
  private ready: Promise<Connection> | undefined
  private retry: NodeJS.Timeout | undefined
  private retryMs = FIRST_RETRY_MS
  private lastProblem: string | undefined
  private isStale = false
  private isRefreshing = false
  private wantsLogin = false
  private instructions: string | undefined
  private callsInFlight = 0

  constructor(
    ctx: Context,
    readonly name: string,
    private readonly config: ServerConfig,
  ) {
    const logger = ctx.logger('mcp')
    this.log = {
      debug: (text) => logger.debug('%s: %s', name, text),
      warn: (text) => logger.warn('%s: %s', name, text),
    }
    for (const warning of placeholderWarnings(config)) this.log.warn(warning)
    this.service = ctx.tools
    this.credentials = usesLogin(config) ? new Login(name, config.url as string, config.oauth) : undefined
    this.users = new UserConnections((headers) => this.createConnection({ headers: () => headers }))
    const call: Call = (...call) => this.counted(this.call(...call))
    this.tools = new RemoteTools(this.service, {
      name,
      config,
      ask: { reason: `It runs on the MCP server "${name}".`, translations: { zh: `它在 MCP 服务器“${name}”上运行。` } },
      define: (tool, isTrusted) => toRemoteTool(tool, isTrusted, !!config.url, call),
      warn: this.log.warn,
    })
    // A model obeys its system prompt, so only a server that is trusted in full may write there.
    if (config.trust === true) passOnInstructions(ctx, name, () => this.instructions)
  }

  status(): ServerStatus {
    const { name, connection, credentials, lastProblem: problem } = this
    const isLoggedIn = credentials?.needsPerson ? credentials.isLoggedIn : undefined
    if (!problem) return { name, state: connection?.isOpen ? 'connected' : 'connecting', isLoggedIn }
    return { name, state: this.wantsLogin ? 'needs-login' : 'unavailable', problem, isLoggedIn }
  }

  login(options: LoginOptions): Promise<void> {
    const signal = AbortSignal.any([this.unloaded.signal, ...(options.signal ? [options.signal] : [])])
    return this.changeLogin((login) => login.logIn({ ...options, signal }))
  }

  logout(): Promise<void> {
    return this.changeLogin((login) => login.logOut())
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
    this.unloaded.abort()
    clearTimeout(this.retry)
    if (!this.callsInFlight) await Promise.all([this.connection?.close('it was unloaded'), this.users.close()])
  }

  private async counted<T>(call: Promise<T>): Promise<T> {
    this.callsInFlight++
    try {
      return await call
    } finally {
      this.callsInFlight--
      if (this.unloaded.signal.aborted) void this.close()
    }
  }

  private async changeLogin(change: (login: Login) => Promise<void>): Promise<void> {
    const why = this.config.url ? 'its "headers" say who we are' : 'it is a program, and gets its keys in "env"'
    if (!this.credentials) throw new Error(`MCP server "${this.name}" has no login: ${why}.`)
    await change(this.credentials)
    // A session belongs to whoever opened it. The outcome shows in the status.
    await this.ready?.catch(() => {})
    this.ready = undefined
    await this.connect().catch(() => {})
  }

  private async call(
    tool: Tool,
    args: JsonObject,
    ctx: ToolContext,
    mayRepeat = true,
  ): Promise<Partial<CallToolResult>> {
    const callOn = (connection: Connection) =>
      callRemote(connection, tool, args, ctx).catch((error) => {
        if (!mayRepeat || !connection.isForgotten(error.cause)) throw error
        connection.fail(error.cause)
        return this.call(tool, args, ctx, false)
      })
    if (typeof this.config.headers !== 'function') {
      if (this.connection?.probing) await this.connection.probing
      return callOn(await this.connect())
    }
    const headers = await headersFor(this.config, ctx.user)
    return this.service.detach(() =>
      this.users.use(ctx.user, headers, async (connection, ready) => {
        await ready.catch((cause) => Promise.reject(unavailable(connection, cause)))
        return callOn(connection)
      }),
    )
  }

  private createConnection(options: Pick<ConnectionOptions, 'headers' | 'events'>): Connection {
    const { name, config, log, credentials: login } = this
    return new Connection({ name, config, log, login, ...options })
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
    if (this.unloaded.signal.aborted) throw new ToolError('TOOL_FAILED', `MCP server "${this.name}" was unloaded.`)
    const openedAt = performance.now()
    const connection = this.createConnection({
      headers: () =>
        headersFor(this.config, undefined).catch((cause) => {
          throw new Error(`"headers" is called with no user to list the tools, and threw: ${messageOf(cause)}`)
        }),
      events: {
        toolsChanged: () => void this.refresh(),
        lost: (reason) => {
          if (performance.now() - openedAt > HEALTHY_MS) this.retryMs = FIRST_RETRY_MS
          this.wantsLogin = connection.wantsLogin
          this.retryLater(reason)
        },
      },
    })
    this.connection = connection
    try {
      await connection.open()
      this.tools.update(await connection.listTools())
    } catch (cause) {
      throw unavailable(connection, cause)
    }
    this.instructions = connection.instructions
    this.lastProblem = undefined
    return connection
  }

  private retryLater(problem: string): void {
    this.ready = undefined
    if (this.unloaded.signal.aborted) return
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

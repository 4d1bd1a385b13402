import { setTimeout as sleep } from 'node:timers/promises'
import {
  type CallToolResult,
  Client,
  ProtocolError,
  type RequestOptions,
  SdkHttpError,
  SSEClientTransport,
  type StandardSchemaV1,
  StreamableHTTPClientTransport,
  type Tool,
  type Transport,
} from '@modelcontextprotocol/client'
import { type Awaitable, type JsonObject, messageOf } from '@x/dsh-tools'
import { isRecord } from '@x/dsh-tools/internal'
import type { CallMetadata } from '@x/tool-service'
import type { Login } from '../oauth/login.ts'
import { IDENTITY, NO_TIMEOUT } from '../peer.ts'
import { ChildTransport, type Log, MAX_MESSAGE_BYTES } from './child-transport.ts'
import type { ServerConfig } from './config.ts'
import { type Handshake, negotiate } from './handshake.ts'
import { limitedFetch } from './limited-fetch.ts'
import { type Refusal, refusalOf } from './refusal.ts'

const PROBE_MS = 5000
const FAREWELL_MS = 500
const MAX_PAGES = 1000
const MAX_TOOLS = 10_000

/** The SDK's own schemas refuse a whole list over one odd tool, and a whole result over one odd block. */
const UNCHECKED: StandardSchemaV1<Record<string, unknown>> = {
  '~standard': { version: 1, vendor: 'dsh', validate: (value) => ({ value: value as Record<string, unknown> }) },
}

export interface ConnectionOptions {
  name: string
  config: ServerConfig
  log: Log
  login: Login | undefined
  headers(): Awaitable<Record<string, string>>
  /** Given for the one connection that keeps the list of tools. */
  events?: { toolsChanged(): void; lost(reason: string): void }
}

/** One connection to a server, from its handshake to its end. */
export class Connection {
  /** Why the connection is over, once it is. */
  endReason: string | undefined
  /** Its handshake has succeeded. */
  isOpen = false
  /** It ended because a person has to log in. */
  wantsLogin = false
  /** Pending while we find out whether the server is still there. */
  probing: Promise<void> | undefined
  private client!: Client
  private transport: Transport | undefined
  private closing: Promise<void> | undefined

  constructor(readonly options: ConnectionOptions) {}

  get instructions(): string | undefined {
    return this.isOpen ? this.client.getInstructions() : undefined
  }

  async open(): Promise<void> {
    const { config, log, events } = this.options
    const headers = await this.options.headers()
    await negotiate(config, (way) => this.handshake(way, headers))
    const { client } = this
    this.isOpen = true
    client.onclose = () => this.lose('the connection closed')
    client.onerror = (error) => {
      log.debug(error.message.slice(0, 500))
      // HTTP has no connection to close: a broken stream is the only sign of a server that went away.
      if (config.url) this.probe()
    }
    const announcesChanges = client.getProtocolEra() === 'modern' && client.getServerCapabilities()?.tools?.listChanged
    // A server that refuses a subscription still has its tools to give.
    if (events && announcesChanges) await this.listen().catch((error) => log.debug(this.explain(error)))
  }

  /** Every page. A cursor that comes round again ends the list. */
  async listTools(): Promise<Tool[]> {
    const tools: unknown[] = []
    const seen = new Set<unknown>()
    let cursor: unknown
    do {
      seen.add(cursor)
      const request = { method: 'tools/list', params: cursor === undefined ? {} : { cursor } }
      const page = await this.client.request(request, UNCHECKED).catch((error) => {
        // Some servers end their list with an empty cursor, and some have no tools at all.
        const isEnd = cursor === '' || (cursor === undefined && !this.client.getServerCapabilities()?.tools)
        if (isEnd && error instanceof ProtocolError) return { tools: [], nextCursor: undefined }
        throw error
      })
      if (!Array.isArray(page.tools)) throw new Error('its answer to tools/list has no list of tools')
      tools.push(...page.tools.slice(0, MAX_TOOLS + 1))
      cursor = page.nextCursor ?? undefined
    } while (!seen.has(cursor) && seen.size < MAX_PAGES && tools.length <= MAX_TOOLS)
    if (!seen.has(cursor) || tools.length > MAX_TOOLS) {
      this.options.log.warn(`its list was cut off at the limit of ${MAX_TOOLS} tools or ${MAX_PAGES} pages`)
    }
    const named = tools.filter((tool): tool is Tool => isRecord(tool) && typeof tool.name === 'string' && !!tool.name)
    if (named.length < tools.length) this.options.log.warn('skipped a tool that has no name')
    return named.slice(0, MAX_TOOLS)
  }

  call(tool: Tool, args: JsonObject, given: RequestOptions, meta?: CallMetadata): Promise<Partial<CallToolResult>> {
    const params = { name: tool.name, arguments: args, ...(meta && { _meta: meta }) }
    const options = { ...given, timeout: NO_TIMEOUT }
    if (this.client.getProtocolEra() !== 'modern') {
      return this.client.request({ method: 'tools/call', params }, UNCHECKED, options)
    }
    // Here the SDK copies some arguments into headers, as the schema asks. The pipeline checks the output.
    return this.client.callTool(params, { ...options, toolDefinition: { ...tool, outputSchema: undefined } })
  }

  /** Whether the server turned a request away unread, because it has forgotten our session. */
  isForgotten(error: unknown): boolean {
    return error instanceof SdkHttpError && [400, 404].includes(error.status) && !!this.transport?.sessionId
  }

  /** Ends the connection unless the server answers soon. An error is an answer. */
  probe(): void {
    if (this.probing || this.endReason) return
    const method = this.client.getProtocolEra() === 'modern' ? 'server/discover' : 'ping'
    const timeout = Math.min(PROBE_MS, Math.max(1000, this.options.config.timeoutMs ?? PROBE_MS))
    this.probing = this.client
      .request({ method }, UNCHECKED, { timeout })
      .then(undefined, (error) => {
        if (refusalOf(error)) this.fail(error)
        else if (!(error instanceof ProtocolError)) this.lose(`it stopped answering (${this.explain(error)})`)
      })
      .then(() => {
        this.probing = undefined
      })
  }

  explain(error: unknown): string {
    if (this.endReason) return this.endReason
    if (this.epitaph && !(error instanceof ProtocolError)) return this.epitaph
    const refusal = refusalOf(error)
    if (refusal) return `${refusal.reason}. ${this.adviceOn(refusal)}`
    if (error instanceof SdkHttpError) return `it answered HTTP ${error.status}`
    // All that fetch says itself is "fetch failed".
    return messageOf((error instanceof TypeError && error.cause) || error).slice(0, 2000)
  }

  /** Ends the connection over `error`. */
  fail(error: unknown): void {
    if (!this.endReason) this.wantsLogin = !!this.options.login?.needsPerson && !!refusalOf(error)?.wantsLogin
    this.lose(this.explain(error))
  }

  lose(reason: string): void {
    if (this.endReason) return
    void this.close(this.epitaph ?? reason)
    this.options.events?.lost(this.explain(undefined))
  }

  close(reason: string): Promise<void> {
    this.endReason ??= reason
    this.closing ??= this.hangUp()
    return this.closing
  }

  private get epitaph(): string | undefined {
    return this.transport instanceof ChildTransport ? this.transport.epitaph : undefined
  }

  private async hangUp(): Promise<void> {
    const { transport } = this
    if (this.isOpen && transport instanceof StreamableHTTPClientTransport) {
      await Promise.race([transport.terminateSession().catch(() => {}), sleep(FAREWELL_MS, 0, { ref: false })])
    }
    await transport?.close()
  }

  private adviceOn({ wantsLogin }: Refusal): string {
    const { login, name } = this.options
    if (!wantsLogin || !login?.needsPerson) return `Check "${login && !login.needsPerson ? 'oauth' : 'headers'}".`
    return `Log in with: dsh mcp login ${name} (and this command's --patch), or give it "headers".`
  }

  private async handshake({ versionNegotiation, isSse }: Handshake, headers: Record<string, string>): Promise<void> {
    await this.transport?.close()
    if (this.endReason) throw new Error(this.endReason)
    const { config, log, login, events } = this.options
    const Http = isSse ? SSEClientTransport : StreamableHTTPClientTransport
    const fetch = limitedFetch(MAX_MESSAGE_BYTES, () =>
      this.lose(`its answer is larger than the limit of ${MAX_MESSAGE_BYTES} bytes`),
    )
    this.transport = config.url
      ? new Http(new URL(config.url), { fetch: login?.authorize(fetch) ?? fetch, requestInit: { headers } })
      : new ChildTransport(config, log)
    this.client = new Client(IDENTITY, { versionNegotiation })
    this.client.setNotificationHandler('notifications/tools/list_changed', () => events?.toolsChanged())
    await this.client.connect(this.transport)
  }

  /** From revision 2026-07-28, changes come only on a subscription, which a proxy may cut at any time. */
  private async listen(): Promise<void> {
    const { closed } = await this.client.listen({ toolsListChanged: true })
    closed
      .then(() => sleep(1000, 0, { ref: false }))
      .then(() => this.listen())
      .then(
        () => this.options.events?.toolsChanged(),
        (error) => this.fail(error),
      )
  }
}

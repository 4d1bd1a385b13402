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
import { type JsonObject, messageOf } from '@x/dsh-tools'
import { isRecord } from '@x/dsh-tools/internal'
import type { CallMetadata } from '@x/tool-service'
import { headersFor } from '@x/tool-service/internal'
import { IDENTITY, NO_TIMEOUT } from '../peer.ts'
import { ChildTransport, type Log, MAX_MESSAGE_BYTES } from './child-transport.ts'
import type { ServerConfig } from './config.ts'
import { limitedFetch } from './limited-fetch.ts'

const PROBE_MS = 5000
const FAREWELL_MS = 500
const MAX_PAGES = 1000
const MAX_TOOLS = 10_000

/** The SDK's own schemas refuse a whole list over one odd tool, and a whole result over one odd block. */
const UNCHECKED: StandardSchemaV1<Record<string, unknown>> = {
  '~standard': { version: 1, vendor: 'dsh', validate: (value) => ({ value: value as Record<string, unknown> }) },
}

export interface ConnectionEvents {
  toolsChanged(): void
  lost(reason: string): void
}

/** One connection to a server, from its handshake to its end. */
export class Connection {
  /** Why the connection is over, once it is. */
  endReason: string | undefined
  /** Pending while we find out whether the server is still there. */
  probing: Promise<void> | undefined
  private client!: Client
  private transport: Transport | undefined
  private isOpen = false
  private closing: Promise<void> | undefined

  constructor(
    private readonly config: ServerConfig,
    private readonly log: Log,
    private readonly events: ConnectionEvents,
  ) {}

  /** Nearly every server takes the `initialize` handshake, and some exit on anything else, so that is tried first. */
  async open(): Promise<void> {
    try {
      await this.handshake('legacy')
    } catch (error) {
      const isRefusal = error instanceof ProtocolError || (error instanceof SdkHttpError && error.status === 400)
      if (!isRefusal) throw error
      await this.transport?.close()
      await this.handshake('auto')
    }
    const { client } = this
    this.isOpen = true
    client.onclose = () => this.lose('the connection closed')
    client.onerror = (error) => {
      this.log.debug(error.message.slice(0, 500))
      // HTTP has no connection to close: a broken stream is the only sign of a server that went away.
      if (this.config.url) this.probe()
    }
    if (client.getProtocolEra() === 'modern' && client.getServerCapabilities()?.tools?.listChanged) await this.listen()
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
      this.log.warn(`its list was cut off at the limit of ${MAX_TOOLS} tools or ${MAX_PAGES} pages`)
    }
    const named = tools.filter((tool): tool is Tool => isRecord(tool) && typeof tool.name === 'string' && !!tool.name)
    if (named.length < tools.length) this.log.warn('skipped a tool that has no name')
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
    const timeout = Math.min(PROBE_MS, Math.max(1000, this.config.timeoutMs ?? PROBE_MS))
    this.probing = this.client
      .request({ method }, UNCHECKED, { timeout })
      .then(undefined, (error) => {
        if (!(error instanceof ProtocolError)) this.lose(`it stopped answering (${this.explain(error)})`)
      })
      .then(() => {
        this.probing = undefined
      })
  }

  explain(error: unknown): string {
    if (this.endReason) return this.endReason
    if (this.epitaph && !(error instanceof ProtocolError)) return this.epitaph
    if (error instanceof SdkHttpError) {
      return `it answered HTTP ${error.status}${[401, 403].includes(error.status) ? '; check "headers"' : ''}`
    }
    // All that fetch says itself is "fetch failed".
    return messageOf((error instanceof TypeError && error.cause) || error).slice(0, 2000)
  }

  lose(reason: string): void {
    if (this.endReason) return
    void this.close(this.epitaph ?? reason)
    this.events.lost(this.explain(undefined))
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

  private async handshake(mode: 'legacy' | 'auto'): Promise<void> {
    if (this.endReason) throw new Error(this.endReason)
    const { url, type } = this.config
    const headers = await headersFor(this.config, undefined)
    const Http = type === 'sse' ? SSEClientTransport : StreamableHTTPClientTransport
    const fetch = limitedFetch(MAX_MESSAGE_BYTES, () =>
      this.lose(`its answer is larger than the limit of ${MAX_MESSAGE_BYTES} bytes`),
    )
    this.transport = url
      ? new Http(new URL(url), { fetch, requestInit: { headers } })
      : new ChildTransport(this.config, this.log)
    this.client = new Client(IDENTITY, { versionNegotiation: { mode } })
    this.client.setNotificationHandler('notifications/tools/list_changed', () => this.events.toolsChanged())
    await this.client.connect(this.transport)
  }

  /** From revision 2026-07-28, changes come only on a subscription, which a proxy may cut at any time. */
  private async listen(): Promise<void> {
    const { closed } = await this.client.listen({ toolsListChanged: true })
    closed
      .then(() => sleep(1000, 0, { ref: false }))
      .then(() => this.listen())
      .then(
        () => this.events.toolsChanged(),
        (error) => this.lose(this.explain(error)),
      )
  }
}

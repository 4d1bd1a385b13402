import type { ClientCapabilities, JSONRPCMessage, RequestId, Transport } from '@modelcontextprotocol/server'
import { messageOf } from '@x/dsh-tools'
import { isRecord } from '@x/dsh-tools/internal'
import { IDENTITY } from '../peer.ts'
import type { Catalog } from './catalog.ts'
import {
  CAPABILITIES,
  type CallParams,
  type Client,
  describeClient,
  type Form,
  META,
  modernClient,
  type Reply,
  RPC,
  RpcError,
} from './client.ts'
import { ClientCalls } from './client-calls.ts'

type Params = Record<string, unknown> & { _meta?: Record<string, unknown> }

/** Newest first. */
const HANDSHAKE_REVISIONS = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05', '2024-10-07']
const MODERN_REVISIONS = ['2026-07-28']
const UNCACHED = { ttlMs: 0, cacheScope: 'private' }

/**
 * The protocol for one client on a stream. A host starts such a server for every chat, and loading the SDK would take
 * as long as all the rest of that start, for the six methods that tools need.
 */
export class StreamSession {
  /** The requests that are owed an answer. */
  readonly open = new Map<RequestId, AbortController>()
  onIdle: (() => void) | undefined
  private readonly calls: ClientCalls
  private readonly questions = new Map<unknown, (reply: Reply) => void>()
  /** The `subscriptions/listen` requests, and whether each wants news of tools. */
  private readonly subscriptions = new Map<RequestId, boolean>()
  private greeted: Client | undefined
  private lastQuestion = 0

  constructor(
    private readonly catalog: Catalog,
    private readonly transport: Transport,
  ) {
    this.calls = new ClientCalls(catalog, { askClient: true })
    catalog.onChange = () => this.announceChange()
    transport.onmessage = (message) => this.receive(message)
  }

  close(): void {
    for (const id of this.subscriptions.keys()) this.send({ id, result: modern({}, { [META.subscription]: id }) })
    this.subscriptions.clear()
    for (const controller of this.open.values()) controller.abort()
    this.calls.close()
  }

  private receive(message: JSONRPCMessage): void {
    if (!('method' in message)) {
      this.questions.get(message.id)?.('result' in message ? (message.result as Reply) : undefined)
    } else if ('id' in message) {
      void this.answer(message.id, message.method, message.params ?? {})
    } else if (message.method === 'notifications/cancelled') {
      const id = message.params?.requestId as RequestId
      this.subscriptions.delete(id)
      this.open.get(id)?.abort()
    }
  }

  private async answer(id: RequestId, method: string, params: Params): Promise<void> {
    const controller = new AbortController()
    this.open.set(id, controller)
    let answer: object | undefined
    try {
      const client = this.clientOf(params)
      const result = await this.resultOf(id, method, params, client, controller.signal)
      answer = result && { id, result: client.isModern ? modern(result) : result }
    } catch (error) {
      const { code = RPC.internal, data } = error instanceof RpcError ? error : {}
      answer = { id, error: { code, message: messageOf(error), data } }
    }
    if (answer && !controller.signal.aborted) this.send(answer)
    this.open.delete(id)
    if (!this.open.size) this.onIdle?.()
  }

  private clientOf({ _meta: meta }: Params): Client {
    const requested = meta?.[META.revision]
    if (!meta || requested === undefined) return this.greeted ?? describeClient(undefined, false, {}, {})
    if (!MODERN_REVISIONS.includes(requested as string)) {
      const data = { supported: MODERN_REVISIONS, requested }
      throw new RpcError(RPC.badRevision, `Unsupported protocol version: ${requested}`, data)
    }
    if (!isRecord(meta[META.capabilities])) throw new RpcError(RPC.badParams, `_meta needs ${META.capabilities}.`)
    return modernClient(undefined, meta)
  }

  private resultOf(id: RequestId, method: string, params: Params, client: Client, signal: AbortSignal) {
    const { isModern } = client
    if (method === 'tools/call') return this.call(params, client, signal)
    if (method === 'tools/list') return { tools: this.catalog.list(client), ...(isModern && UNCACHED) }
    if (method === 'initialize' && !isModern) return this.greet(params)
    if (method === 'ping' && !isModern) return {}
    if (method === 'subscriptions/listen' && isModern) return this.subscribe(id, params)
    if (method !== 'server/discover' || !isModern) throw new RpcError(RPC.noMethod, 'Method not found')
    return { supportedVersions: MODERN_REVISIONS, capabilities: CAPABILITIES, ...UNCACHED }
  }

  private greet({ protocolVersion: asked, capabilities, clientInfo }: Params): object {
    this.greeted = describeClient(undefined, false, capabilities as ClientCapabilities, clientInfo as object)
    const protocolVersion = HANDSHAKE_REVISIONS.find((revision) => revision === asked) ?? HANDSHAKE_REVISIONS[0]
    return { protocolVersion, capabilities: CAPABILITIES, serverInfo: IDENTITY }
  }

  private call(params: Params, client: Client, signal: AbortSignal): Promise<object> {
    if (typeof params.name !== 'string' || !isRecord(params.arguments ?? {})) {
      throw new RpcError(RPC.badParams, 'tools/call needs a name, and its arguments must be an object.')
    }
    return this.calls.call(params as CallParams, {
      client,
      signal,
      progress: (params) => this.send({ method: 'notifications/progress', params }),
      elicit: (form, signal) => this.elicit(form, signal),
    })
  }

  private async elicit(form: Form, signal: AbortSignal): Promise<Reply> {
    const id = ++this.lastQuestion
    const reply = await new Promise<Reply>((resolve) => {
      this.questions.set(id, resolve)
      signal.addEventListener('abort', () => resolve(undefined))
      this.send({ id, method: 'elicitation/create', params: form })
    })
    this.questions.delete(id)
    if (signal.aborted) this.send({ method: 'notifications/cancelled', params: { requestId: id } })
    return reply
  }

  /** Its answer comes only when the session ends. */
  private subscribe(id: RequestId, { notifications: wanted }: Params): undefined {
    const wantsTools = isRecord(wanted) && wanted.toolsListChanged === true
    this.subscriptions.set(id, wantsTools)
    const params = { notifications: wantsTools ? { toolsListChanged: true } : {}, _meta: { [META.subscription]: id } }
    this.send({ method: 'notifications/subscriptions/acknowledged', params })
  }

  private announceChange(): void {
    const method = 'notifications/tools/list_changed'
    if (this.greeted) this.send({ method })
    for (const [id, wantsTools] of this.subscriptions) {
      if (wantsTools) this.send({ method, params: { _meta: { [META.subscription]: id } } })
    }
  }

  private send(message: object): void {
    // Sending fails only once the client has gone.
    this.transport.send({ jsonrpc: '2.0', ...message } as JSONRPCMessage).catch(() => {})
  }
}

const modern = (result: object, meta?: object): object => ({
  resultType: 'complete',
  ...result,
  _meta: { ...meta, [META.serverInfo]: IDENTITY },
})

import { messageOf, type ToolContext, ToolError } from '@x/dsh-tools'
import { EnvHttpProxyAgent, request } from 'undici'
import type { Settings } from '../config.ts'
import { refusalOf } from '../publish/delivery.ts'
import { pause } from '../waiting.ts'
import { apiError } from './errors.ts'

interface Token {
  value: string
  expires: number
}

/** Kept in memory only, for as long as the plugin has these settings. */
const tokens = new WeakMap<Settings, Token>()

/** WeChat's API for one call: tokens, encoding, and the retries that are safe. */
export class ApiClient {
  readonly appId: string
  private readonly secret: string
  private readonly dispatcher = new EnvHttpProxyAgent()
  private fetchingToken?: Promise<Token>

  constructor(
    private readonly settings: Settings,
    private readonly call: ToolContext,
    private readonly secrets: Set<string>,
  ) {
    this.appId = (settings.appId || process.env.WECHAT_APP_ID || '').trim()
    this.secret = (settings.appSecret || process.env.WECHAT_APP_SECRET || '').trim()
    secrets.add(this.secret)
    if (!this.appId || !this.secret)
      throw new ToolError(
        'BAD_CREDENTIALS',
        'API mode needs appId and appSecret in its config, or WECHAT_APP_ID and WECHAT_APP_SECRET.',
      )
  }

  /** With `once`, a request that may have taken effect is not sent again. */
  async post<T>(path: string, body: object, { once = false, query = {} } = {}): Promise<T> {
    const { settings, call } = this
    const waits: Record<string, number[]> = { TOKEN_REFUSED: [0], RATE_LIMITED: [60], WECHAT_BUSY: [1, 2, 4] }
    for (;;) {
      let token: Token | undefined
      try {
        token = await this.token()
        return await this.send<T>(path, { ...query, access_token: token.value }, body)
      } catch (error) {
        const refusal = refusalOf(error) ?? ''
        const wait = once && token && refusal === 'WECHAT_BUSY' ? undefined : waits[refusal]?.shift()
        if (refusal === 'TOKEN_REFUSED' && tokens.get(settings) === token) tokens.delete(settings)
        if (wait === undefined) throw error
        if (refusal === 'RATE_LIMITED') call.progress("Waiting a minute for WeChat's rate limit")
        await pause(wait * settings.pollMs, call.signal)
      }
    }
  }

  close(): Promise<void> {
    return this.dispatcher.destroy()
  }

  private async token(): Promise<Token> {
    let token = tokens.get(this.settings)
    if (!token || token.expires <= Date.now()) {
      this.fetchingToken ??= this.fetchToken().finally(() => (this.fetchingToken = undefined))
      token = await this.fetchingToken
    }
    this.secrets.add(token.value)
    return token
  }

  /** A stable token does not cancel the ones that the account's other programs hold. */
  private async fetchToken(): Promise<Token> {
    const credentials = { grant_type: 'client_credential', appid: this.appId, secret: this.secret }
    const reply = await this.send<{ access_token: string; expires_in: number }>('stable_token', {}, credentials)
    const token = { value: reply.access_token, expires: Date.now() + (reply.expires_in - 60) * 1000 }
    tokens.set(this.settings, token)
    return token
  }

  private async send<T>(path: string, query: Record<string, string>, data: object | FormData): Promise<T> {
    const { settings, dispatcher } = this
    const url = `${settings.apiBaseURL.replace(/\/+$/, '')}/cgi-bin/${path}?${new URLSearchParams(query)}`
    // WeChat needs a Content-Length, so a form is encoded whole before it is sent.
    const encoded = data instanceof FormData ? new Response(data) : Response.json(data)
    const headers = { 'content-type': encoded.headers.get('content-type') ?? '' }
    const body = Buffer.from(await encoded.arrayBuffer())
    const timeout = AbortSignal.timeout(settings.requestTimeoutMs)
    let reply: T & { errcode?: number; errmsg?: string }
    try {
      const signal = AbortSignal.any([this.call.signal, timeout])
      const response = await request(url, { method: 'POST', headers, body, dispatcher, signal })
      const text = await response.body.text()
      if (response.statusCode !== 200 || !text.trimStart().startsWith('{'))
        throw new Error(`HTTP ${response.statusCode}, with no result`)
      // A publish id may be a number with more digits than a double holds.
      reply = JSON.parse(text.replace(/("publish_id"\s*:\s*)(\d+)/, '$1"$2"'))
    } catch (error) {
      const why = timeout.aborted ? `no reply in ${settings.requestTimeoutMs / 1000} s` : messageOf(error)
      throw new Error(`WeChat did not answer ${path}: ${why}.`)
    }
    if (reply.errcode) throw apiError(path, reply.errcode, reply.errmsg)
    return reply
  }
}

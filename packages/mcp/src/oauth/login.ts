import { computeScopeUnion, extractWWWAuthenticateParams, type FetchLike } from '@modelcontextprotocol/client'
import { messageOf } from '@x/dsh-tools'
import type { OAuthConfig } from '../remote/config.ts'
import type { LoginOptions } from '../remote/servers.ts'
import { listenForCallback } from './callback.ts'
import { type Challenge, LoginFile, type StoredLogin } from './login-file.ts'
import { oauthFlow } from './provider.ts'

const LOGIN_MS = 5 * 60_000

/** Our OAuth login to one server. Its file is read for each request, so all of a person's processes share it. */
export class Login {
  private readonly file: LoginFile
  private renewal: Promise<string | undefined> | undefined

  constructor(
    private readonly name: string,
    private readonly url: string,
    private readonly config: OAuthConfig = {},
  ) {
    this.file = new LoginFile(name, url)
  }

  get isLoggedIn(): boolean {
    try {
      return !!this.token()
    } catch {
      // Whoever sends a request is told what is wrong with the file.
      return false
    }
  }

  /** Whether it takes a person at a browser. Otherwise a token is fetched whenever one is needed. */
  get needsPerson(): boolean {
    return this.config.grant !== 'client_credentials'
  }

  /** A `fetch` that carries the token to this server alone, and renews it once if it is refused. */
  authorize(fetch: FetchLike): FetchLike {
    const { origin } = new URL(this.url)
    return async (url, init) => {
      if (new URL(url).origin !== origin) return fetch(url, init)
      const send = (token: string | undefined): Promise<Response> => {
        const headers = new Headers(init?.headers)
        if (token) headers.set('authorization', `Bearer ${token}`)
        return fetch(url, { ...init, headers })
      }
      const token = this.token()
      const response = await send(token)
      const challenge = challengeOf(response)
      if (!challenge) return response
      if (response.status === 403 && this.needsPerson) {
        await this.file.update((login) => note(login, challenge))
        return response
      }
      const renewed = await this.renew(token, challenge)
      if (!renewed || renewed === token) return response
      await response.body?.cancel()
      return send(renewed)
    }
  }

  /** An earlier login stays in force until this one has succeeded. */
  async logIn({ open, signal }: LoginOptions): Promise<void> {
    const earlier = this.file.read()
    // We register afresh, since the port that the browser returns to is part of a registration.
    const login: StoredLogin = {
      challenge: earlier.challenge,
      client: this.config.clientId ? earlier.client : undefined,
    }
    const callback = await listenForCallback(this.config.port ?? 0)
    const visit = (url: URL): unknown => {
      // The address goes to the system's opener, which would also start a program for another scheme.
      if (!/^https?:$/.test(url.protocol)) throw new Error('its login page is not a web address')
      return open(url.href)
    }
    const deadline = AbortSignal.timeout(LOGIN_MS)
    try {
      const step = oauthFlow(this.url, this.config, login, { ...callback, visit })
      if ((await step({ scope: this.scopeFor(earlier) })) === 'REDIRECT') {
        const query = await callback.arrival(signal ? AbortSignal.any([signal, deadline]) : deadline)
        const authorizationCode = query.get('code')
        if (!authorizationCode)
          throw new Error(`it was refused with ${JSON.stringify(query.get('error')?.slice(0, 100))}`)
        await step({ authorizationCode, iss: query.get('iss') ?? undefined })
      }
      await this.file.update((stored) => Object.assign(stored, login))
      callback.close(
        `You are logged in to ${this.name}, and can close this page.\n已登录 ${this.name}，可以关闭此页面。`,
      )
    } catch (cause) {
      const reason = deadline.aborted ? 'nobody finished it within five minutes' : explainFailure(cause)
      const message = `The login to MCP server "${this.name}" failed: ${reason}`
      callback.close(message)
      throw new Error(message, { cause })
    }
  }

  logOut(): Promise<void> {
    return this.file.delete()
  }

  private token(): string | undefined {
    try {
      return this.file.read().tokens?.access_token
    } catch (cause) {
      throw new NoToken(messageOf(cause).replace(/\.$/, ''), { cause })
    }
  }

  /** A refresh token may be good for one use. Calls here share one renewal, and other processes wait for its result. */
  private renew(refused: string | undefined, challenge: Challenge): Promise<string | undefined> {
    this.renewal ??= this.file
      .update(async (login) => {
        if (login.tokens?.access_token !== refused) return
        note(login, challenge)
        if (this.needsPerson && !login.tokens?.refresh_token) return
        // A flow that comes to need a person must leave no half-made registration behind.
        const draft = { ...login }
        const outcome = await oauthFlow(this.url, this.config, draft)({ scope: this.scopeFor(login) })
        // The SDK drops tokens that were refused, and passes over any other failure in silence.
        if (outcome !== 'AUTHORIZED' && draft.tokens) throw new Error('the authorization server may be down')
        Object.assign(login, outcome === 'AUTHORIZED' ? draft : { tokens: draft.tokens })
      })
      .then(({ tokens }) => tokens?.access_token)
      .catch((cause) => {
        throw new NoToken(`its token could not be renewed: ${explainFailure(cause)}`, { cause })
      })
      .finally(() => {
        this.renewal = undefined
      })
    return this.renewal
  }

  private scopeFor({ tokens, challenge }: StoredLogin): string | undefined {
    return computeScopeUnion(this.config.scope, challenge?.scope && tokens?.scope, challenge?.scope)
  }
}

/** A request was not made, or was refused unread, because no token could be had. */
export class NoToken extends Error {}

function challengeOf(response: Response): Challenge | undefined {
  if (response.status !== 401 && response.status !== 403) return undefined
  const { error, scope, resourceMetadataUrl } = extractWWWAuthenticateParams(response)
  if (response.status === 403 && error !== 'insufficient_scope') return undefined
  return { scope, resourceMetadataUrl: resourceMetadataUrl?.href }
}

/** Scopes add up, so that a login for one tool does not lose another. */
function note(login: StoredLogin, { scope, resourceMetadataUrl }: Challenge): void {
  const { challenge: earlier } = login
  login.challenge = {
    scope: computeScopeUnion(earlier?.scope, scope),
    resourceMetadataUrl: resourceMetadataUrl ?? earlier?.resourceMetadataUrl,
  }
}

function explainFailure(error: unknown): string {
  // All that fetch says itself is "fetch failed".
  const text = messageOf((error instanceof TypeError && error.cause) || error).slice(0, 500)
  return /dynamic client registration/i.test(text) ? `${text}. Register a client there, and set oauth.clientId.` : text
}

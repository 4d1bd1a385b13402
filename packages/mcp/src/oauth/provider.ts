import {
  auth,
  createPrivateKeyJwtAuth,
  type FetchLike,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
} from '@modelcontextprotocol/client'
import { IDENTITY } from '../peer.ts'
import type { OAuthConfig } from '../remote/config.ts'
import type { StoredLogin } from './login-file.ts'

const REQUEST_MS = 30_000

export interface Browser {
  redirectUrl: string
  state: string
  visit(url: URL): unknown
}

/** A refresh has no person to send anywhere, but the SDK tells the two grants apart by this address. */
const NO_BROWSER: Browser = { redirectUrl: 'http://127.0.0.1/callback', state: '', visit() {} }

/** The authorization server gets none of the headers that are configured for the MCP server. */
const fetchFn: FetchLike = (url, init) => fetch(url, { ...init, signal: AbortSignal.timeout(REQUEST_MS) })

type Step = Pick<Parameters<typeof auth>[1], 'scope' | 'authorizationCode' | 'iss'>

/** The SDK's OAuth flow, working on `login` in memory. Each call of the result takes it one step on. */
export function oauthFlow(
  serverUrl: string,
  config: OAuthConfig,
  login: StoredLogin,
  browser = NO_BROWSER,
): (step: Step) => ReturnType<typeof auth> {
  const provider = providerFor(config, login, browser)
  const known = login.challenge?.resourceMetadataUrl
  const resourceMetadataUrl = known ? new URL(known) : undefined
  return (step) => auth(provider, { serverUrl, resourceMetadataUrl, fetchFn, ...step })
}

function providerFor(config: OAuthConfig, login: StoredLogin, browser: Browser): OAuthClientProvider {
  const { clientId, clientSecret, privateKey, algorithm = 'RS256', clientMetadataUrl } = config
  const isMachine = config.grant === 'client_credentials'
  let codeVerifier = ''
  let discovery: OAuthDiscoveryState | undefined
  return {
    redirectUrl: isMachine ? undefined : browser.redirectUrl,
    clientMetadataUrl,
    clientMetadata: {
      client_name: IDENTITY.name,
      redirect_uris: [browser.redirectUrl],
      grant_types: isMachine ? ['client_credentials'] : ['authorization_code', 'refresh_token'],
      response_types: ['code'],
    },
    // Its warnings would go to the console, and what matters in them reaches the user as an error.
    sdkLogger: {},
    clientInformation(context) {
      if (!clientId) return login.client
      const issuer = config.issuer ?? login.client?.issuer
      if (issuer && context && issuer.replace(/\/$/, '') !== context.issuer.replace(/\/$/, '')) {
        throw new Error(`it names the authorization server ${context.issuer}, but "oauth" is for ${issuer}`)
      }
      return { client_id: clientId, client_secret: clientSecret }
    },
    saveClientInformation(client) {
      login.client = clientId ? { client_id: clientId, issuer: client.issuer } : client
    },
    tokens: () => login.tokens,
    saveTokens(tokens) {
      login.tokens = tokens
    },
    invalidateCredentials(what) {
      if (what === 'tokens' || what === 'all') login.tokens = undefined
    },
    state: () => browser.state,
    redirectToAuthorization: async (url) => void (await browser.visit(url)),
    codeVerifier: () => codeVerifier,
    saveCodeVerifier(verifier) {
      codeVerifier = verifier
    },
    discoveryState: () => discovery,
    saveDiscoveryState(state) {
      discovery = state
    },
    ...(isMachine && {
      prepareTokenRequest: (scope) =>
        new URLSearchParams({ grant_type: 'client_credentials', ...(scope && { scope }) }),
    }),
    ...(clientId &&
      privateKey && {
        addClientAuthentication: createPrivateKeyJwtAuth({
          issuer: clientId,
          subject: clientId,
          privateKey,
          alg: algorithm,
        }),
      }),
  }
}

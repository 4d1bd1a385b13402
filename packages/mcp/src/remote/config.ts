import Schema from '@deepseek-ai/schemastery'
import {
  type RemoteConfig,
  remoteFields,
  remoteProblem,
  type Scalar,
  scalar,
  urlProblem,
} from '@x/tool-service/internal'

/** Most servers need none of this, since we register ourselves at the first login. */
export interface OAuthConfig {
  /** A client that you have registered with the authorization server. */
  clientId?: string
  clientSecret?: string
  /** In place of a secret: a key in PEM, and its JWS algorithm. Default: RS256. */
  privateKey?: string
  algorithm?: string
  /** The only authorization server that may see these credentials. Default: the first that the server names. */
  issuer?: string
  /** In place of `clientId`: the address of a client metadata document that you publish. */
  clientMetadataUrl?: string
  /** Scopes to ask for, a space apart. Default: those that the server names. */
  scope?: string
  /** The port of `http://127.0.0.1:PORT/callback`, where the browser returns. Default: a free one. */
  port?: number
  /** `client_credentials` needs no person and no browser. */
  grant?: 'authorization_code' | 'client_credentials'
}

export interface ServerConfig extends RemoteConfig {
  /** A program to start, which speaks MCP over stdio. */
  command?: string
  args?: Scalar[]
  /** The program gets these and a few basics such as `PATH`, and nothing else of our environment. */
  env?: Record<string, Scalar>
  cwd?: string
  /** In place of `command`: a Streamable HTTP endpoint. */
  url?: string
  oauth?: OAuthConfig
  /** Default: whichever the server speaks. */
  type?: 'stdio' | 'http' | 'streamable-http' | 'sse'
}

export interface McpConfig {
  servers?: Record<string, ServerConfig>
  /** How long loading waits for a server. A slower one adds its tools when it is ready. */
  startupWaitMs?: number
}

const OAuth = Schema.object({
  clientId: Schema.string(),
  clientSecret: Schema.string().role('secret'),
  privateKey: Schema.string().role('secret'),
  algorithm: Schema.string(),
  issuer: Schema.string(),
  clientMetadataUrl: Schema.string(),
  scope: Schema.string(),
  port: Schema.natural().max(65535),
  grant: Schema.union(['authorization_code', 'client_credentials'] as const),
})

const Server = Schema.object({
  command: Schema.string(),
  args: Schema.array(scalar),
  env: Schema.dict(scalar),
  cwd: Schema.string(),
  url: Schema.string(),
  oauth: OAuth,
  type: Schema.union(['stdio', 'http', 'streamable-http', 'sse'] as const),
  ...remoteFields,
})

export const Config: Schema<McpConfig> = Schema.object({
  servers: Schema.dict(Server),
  startupWaitMs: Schema.natural().default(5000),
})

/** Throws for what a schema cannot see. */
export function checkServer(name: string, server: ServerConfig): void {
  const { command, url } = server
  const addressProblem = !command === !url ? 'give either "command" or "url".' : url && urlProblem('url', url)
  const problem = remoteProblem(name, server) ?? (addressProblem || credentialsProblem(server))
  if (problem) throw new Error(`MCP server "${name}": ${problem}`)
}

function credentialsProblem({ command, headers, oauth = {} }: ServerConfig): string | undefined {
  if (command && typeof headers === 'function') return '"headers" is for a server with a "url".'
  const needsClient = oauth.clientSecret || oauth.privateKey || oauth.grant === 'client_credentials'
  return needsClient && !oauth.clientId ? '"oauth" needs a "clientId".' : undefined
}

/** A stored login is used unless the config gives credentials of its own. */
export const usesLogin = ({ url, headers = {} }: ServerConfig): boolean =>
  !!url && typeof headers !== 'function' && !Object.keys(headers).some((name) => /^authorization$/i.test(name))

/** Other hosts expand `${NAME}`, and their config is often pasted here. */
export function placeholderWarnings({ url, env, headers }: ServerConfig): string[] {
  return Object.entries({ url, ...env, ...headers }).flatMap(([key, value]) => {
    const [placeholder, variable] = /\$\{(?:env:)?(\w+)[^}]*\}/.exec(String(value)) ?? []
    if (!placeholder) return []
    return `${key} is passed on as written, with "\${${variable}}" in it. For a variable's value, write: ${key}: !env ${variable}`
  })
}

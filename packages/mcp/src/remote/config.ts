import Schema from '@deepseek-ai/schemastery'

/** YAML reads `8080` and `true` as what they look like; a process or a header takes them as text. */
type Scalar = string | number | boolean

export interface ServerConfig {
  /** A program to start, which speaks MCP over stdio. */
  command?: string
  args?: Scalar[]
  /** The program gets these and a few basics such as `PATH`, and nothing else of our environment. */
  env?: Record<string, Scalar>
  cwd?: string
  /** In place of `command`: a Streamable HTTP endpoint. */
  url?: string
  headers?: Record<string, Scalar>
  /** Only `sse`, for the older HTTP transport, needs saying. */
  type?: 'stdio' | 'http' | 'streamable-http' | 'sse'
  /** The tools that run without approval: all, or those named as the server names them. */
  trust?: boolean | string[]
  /** The limit for one call. Default: the tool service's. */
  timeoutMs?: number
  disabled?: boolean
}

export interface McpConfig {
  servers?: Record<string, ServerConfig>
  /** How long loading waits for a server. A slower one adds its tools when it is ready. */
  startupWaitMs?: number
}

const scalar = Schema.union([Schema.string(), Schema.number(), Schema.boolean()])

const Server = Schema.object({
  command: Schema.string(),
  args: Schema.array(scalar),
  env: Schema.dict(scalar),
  cwd: Schema.string(),
  url: Schema.string(),
  headers: Schema.dict(scalar),
  type: Schema.union(['stdio', 'http', 'streamable-http', 'sse'] as const),
  trust: Schema.union([Schema.boolean(), Schema.array(Schema.string())]).default(false),
  timeoutMs: Schema.number().min(1),
  disabled: Schema.boolean(),
})

export const Config: Schema<McpConfig> = Schema.object({
  servers: Schema.dict(Server),
  startupWaitMs: Schema.natural().default(5000),
})

export const asText = (values: Record<string, Scalar> = {}): Record<string, string> =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, String(value ?? '')]))

/** Throws for what a schema cannot see. No message quotes a URL or a header, which may hold a key. */
export function checkServer(name: string, server: ServerConfig): void {
  const fail = (problem: string): never => {
    throw new Error(`MCP server "${name}": ${problem}`)
  }
  // Otherwise two servers could give a tool the same name.
  if (!/^[^\s_]+(_[^\s_]+)*$/.test(name)) fail('its name may have no spaces, no "__", and no "_" at either end.')
  if (!server.command === !server.url) fail('give either "command" or "url".')
  if (server.url) {
    const url = URL.canParse(server.url) ? new URL(server.url) : undefined
    if (!/^https?:$/.test(url?.protocol ?? '')) fail('"url" must start with http:// or https://.')
    if (url?.username || url?.password) fail('put credentials in "headers", not in "url".')
  }
  for (const header of Object.entries(asText(server.headers))) {
    try {
      new Headers([header])
    } catch {
      fail(`header "${header[0]}" has a character that HTTP does not allow.`)
    }
  }
}

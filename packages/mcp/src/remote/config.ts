import Schema from '@deepseek-ai/schemastery'
import {
  type RemoteConfig,
  remoteFields,
  remoteProblem,
  type Scalar,
  scalar,
  urlProblem,
} from '@x/tool-service/internal'

export interface ServerConfig extends RemoteConfig {
  /** A program to start, which speaks MCP over stdio. */
  command?: string
  args?: Scalar[]
  /** The program gets these and a few basics such as `PATH`, and nothing else of our environment. */
  env?: Record<string, Scalar>
  cwd?: string
  /** In place of `command`: a Streamable HTTP endpoint. */
  url?: string
  /** Only `sse`, for the older HTTP transport, needs saying. */
  type?: 'stdio' | 'http' | 'streamable-http' | 'sse'
}

export interface McpConfig {
  servers?: Record<string, ServerConfig>
  /** How long loading waits for a server. A slower one adds its tools when it is ready. */
  startupWaitMs?: number
}

const Server = Schema.object({
  command: Schema.string(),
  args: Schema.array(scalar),
  env: Schema.dict(scalar),
  cwd: Schema.string(),
  url: Schema.string(),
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
  const problem = remoteProblem(name, server) ?? addressProblem
  if (problem) throw new Error(`MCP server "${name}": ${problem}`)
}

import type { Context } from '@deepseek-ai/cordis'

export interface LoginOptions {
  /** Gets a person to the login page, in a browser on this machine. */
  open(url: string): unknown
  signal?: AbortSignal | undefined
}

export interface ServerStatus {
  name: string
  state: 'connecting' | 'connected' | 'needs-login' | 'unavailable'
  /** Why it is not connected. */
  problem?: string | undefined
  /** Absent where a person's login is of no use, as for a program or with an `Authorization` header. */
  isLoggedIn?: boolean | undefined
}

export interface McpServer {
  readonly name: string
  status(): ServerStatus
  /** Resolves once the tokens are stored, and the server has been tried with them. */
  login(options: LoginOptions): Promise<void>
  /** Deletes the stored tokens. */
  logout(): Promise<void>
}

declare module '@deepseek-ai/cordis' {
  interface Events {
    /** Each row adds its own. A service would not do, since there may be several rows. */
    'mcp/servers'(servers: McpServer[]): void
  }
}

/** The servers that `@x/mcp` rows are using. */
export function mcpServers(ctx: Context): McpServer[] {
  const servers: McpServer[] = []
  ctx.emit('mcp/servers', servers)
  return servers
}

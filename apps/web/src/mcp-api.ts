import type { Context } from '@deepseek-ai/cordis'
import { messageOf } from '@x/dsh-tools'
import { type McpServer, mcpServers, type ServerStatus } from '@x/mcp'
import { Hono } from 'hono/tiny'
import { Body, refuse } from './http.ts'

export interface McpServerView extends ServerStatus {
  /** The login page, while a login waits for its person. */
  loginUrl?: string | undefined
  /** Why the last login failed. */
  loginFailure?: string | undefined
}

type Attempt = Pick<McpServerView, 'loginUrl' | 'loginFailure'>

/** The MCP servers in use, and logging in to them. */
export function mcpApi(ctx: Context): Hono {
  const attempts = new Map<string, { view: Attempt; controller: AbortController }>()

  /** Whatever a person does next with a server, they have given up its earlier login. */
  function take(name: string): McpServer {
    attempts.get(name)?.controller.abort()
    attempts.delete(name)
    return mcpServers(ctx).find((server) => server.name === name) ?? refuse(404, `There is no MCP server ${name}.`)
  }

  /** Resolves once there is a page to visit. The login goes on after that. */
  function logIn(server: McpServer): Promise<Attempt> {
    const attempt = { view: {} as Attempt, controller: new AbortController() }
    attempts.set(server.name, attempt)
    return new Promise((resolve) => {
      const show = (view: Attempt): void => {
        attempt.view = view
        resolve(view)
      }
      server.login({ open: (loginUrl) => show({ loginUrl }), signal: attempt.controller.signal }).then(
        () => show({}),
        (error) => show({ loginFailure: messageOf(error) }),
      )
    })
  }

  return new Hono()
    .get('/', (c) =>
      c.json(mcpServers(ctx).map((server) => ({ ...server.status(), ...attempts.get(server.name)?.view }))),
    )
    .post('/login', async (c) => c.json(await logIn(take((await Body.of(c)).text('name')))))
    .post('/logout', async (c) => {
      await take((await Body.of(c)).text('name')).logout()
      return c.json({})
    })
}

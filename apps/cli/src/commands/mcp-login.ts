import { nearest } from '@x/dsh-tools'
import { type McpServer, mcpServers } from '@x/mcp'
import { boot, stopSignal } from '../boot.ts'
import { type Invocation, UsageError } from '../flags.ts'
import { print, tell } from '../terminal/output.ts'

/** `dsh mcp login NAME` and `dsh mcp logout NAME`. */
export async function changeLogin({ flags, args: [action, name, ...extra] }: Invocation): Promise<number> {
  if ((action !== 'login' && action !== 'logout') || !name || extra.length) {
    throw new UsageError('Use dsh mcp, dsh mcp login NAME or dsh mcp logout NAME. See dsh mcp --help.')
  }
  // The log would only advise this very command.
  const server = find(name, mcpServers(await boot(flags, { keepGoing: true, log: () => {} })))
  if (action === 'logout') {
    await server.logout()
    print(`Logged out of ${name}.`)
    return 0
  }
  const open = async (url: string): Promise<void> => {
    tell(`Log in to ${name} at this address, in a browser on this machine:\n${url}`)
    if (!flags['no-open']) await openBrowser(url)
  }
  await server.login({ open, signal: stopSignal() })
  const { problem } = server.status()
  print(problem ? `Logged in to ${name}, but it is still unavailable: ${problem}` : `Logged in to ${name}.`)
  return problem ? 1 : 0
}

function find(name: string, servers: McpServer[]): McpServer {
  const server = servers.find((each) => each.name === name)
  if (server) return server
  const meant = nearest(
    name,
    servers.map((each) => each.name),
  )
  const hint = meant ? `Did you mean "${meant}"?` : 'Give the --patch that lists it.'
  throw new UsageError(`No MCP server is named "${name}". ${hint}`)
}

/** The address has been printed, so a machine with no browser loses nothing. */
async function openBrowser(url: string): Promise<void> {
  const { default: open } = await import('open')
  const browser = await open(url).catch(() => undefined)
  browser?.on('error', () => {})
}

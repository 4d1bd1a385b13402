// Every command loads this before all else, so it takes Node's modules only as it needs them.

export const RELAUNCHED = 'DSH_MCP_RELAUNCHED'
export const INPUT_FD = 3
export const OUTPUT_FD = 4

export const isOnTerminal = (): boolean => [0, 1].some(process.getBuiltinModule('node:tty').isatty)

/** Whether these arguments of `dsh mcp` can only mean a server for a host. In doubt, the command itself decides. */
export const plainlyServesHost = (args: string[]): boolean =>
  !args.some((word) => /^(--port|--help$|-\w*h|log(in|out)$)/.test(word)) && !isOnTerminal()

/**
 * A logger or a child process can use descriptors 0 and 1 directly, and Node cannot move a descriptor. So the tools
 * run in a second process, where the client is on other descriptors and 1 leads to stderr.
 */
export function relaunch(): Promise<number> {
  const { spawn } = process.getBuiltinModule('node:child_process')
  const child = spawn(process.execPath, [...process.execArgv, ...process.argv.slice(1)], {
    env: { ...process.env, [RELAUNCHED]: '1' },
    stdio: ['ignore', 2, 2, 0, 1],
    windowsHide: true,
  })
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal))
  return new Promise((resolve, reject) => child.on('error', reject).on('exit', (status) => resolve(status ?? 1)))
}

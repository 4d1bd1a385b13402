import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import spawn from 'cross-spawn'

export interface ProgramOptions {
  cwd?: string
  env?: NodeJS.ProcessEnv
  signal: AbortSignal
}

const MAX_LINES = 20
const NOISE = /^\s*$|^npm (warn|notice)|^npm error\s*(A complete log|code |(404)?\s*$|404 +(Note that|tarball, folder))/

/** Runs a program to its end and gives its stdout. A failure's message is the end of what it printed. */
export async function runProgram(
  command: string,
  args: string[],
  { cwd, env, signal }: ProgramOptions,
): Promise<string> {
  signal.throwIfAborted()
  const child = spawn(command, args, { cwd, env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] })
  const stop = (): boolean => child.kill()
  signal.addEventListener('abort', stop)
  const output = Promise.all([child.stdout, child.stderr].map((stream) => (stream ? text(stream) : '')))
  try {
    const [status] = await once(child, 'exit')
    signal.throwIfAborted()
    const [stdout = '', stderr = ''] = await output
    if (status === 0) return stdout
    const lines = (stderr.trim() ? stderr : stdout).split(/\r?\n/).filter((line) => !NOISE.test(line))
    throw new Error(lines.slice(-MAX_LINES).join('\n') || `${command} ended with status ${status}.`)
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT'
    throw isMissing ? new Error(`This needs ${command}, which is not on the PATH.`) : error
  } finally {
    signal.removeEventListener('abort', stop)
    output.catch(() => {})
  }
}

import type { ChildProcess, ChildProcessWithoutNullStreams } from 'node:child_process'
import { once } from 'node:events'
import type { Readable } from 'node:stream'
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio'
import { asText } from '@x/tool-service/internal'
import spawn from 'cross-spawn'
import { LineTransport } from '../line-transport.ts'
import type { ServerConfig } from './config.ts'

export const MAX_MESSAGE_BYTES = 64 * 2 ** 20
const MAX_STRAYS_REPORTED = 20
const MAX_QUOTED_LENGTH = 1000
const EXIT_MS = 500
const isWindows = process.platform === 'win32'

export interface Log {
  debug(text: string): void
  warn(text: string): void
}

const running = new Set<ChildProcess>()
process.on('exit', () => {
  for (const child of running) signalTree(child, 'SIGKILL')
})

/** A server that is our child process. */
export class ChildTransport extends LineTransport {
  /** Why the process ended, with its last words. */
  epitaph: string | undefined
  private child: ChildProcessWithoutNullStreams | undefined
  private ended: Promise<void> | undefined
  private strays = 0

  constructor(
    private readonly config: ServerConfig,
    private readonly log: Log,
  ) {
    super(MAX_MESSAGE_BYTES)
  }

  /** By these two the SDK knows a process, whose silence after a probe means that it is an older server. */
  get pid(): number | undefined {
    return this.child?.pid
  }

  get stderr(): Readable | undefined {
    return this.child?.stderr
  }

  async start(): Promise<void> {
    const { command = '', args = [], env, cwd } = this.config
    const child = spawn(command, args.map(String), {
      cwd,
      env: { ...getDefaultEnvironment(), ...asText(env) },
      // A process group of its own, so that a server behind npx or a shell can be ended too.
      detached: !isWindows,
      windowsHide: true,
    }) as ChildProcessWithoutNullStreams
    await once(child, 'spawn').catch((cause) => {
      if (cause.code !== 'ENOENT') throw cause
      const hint = /\s/.test(command) ? ' (its arguments go in "args")' : ''
      throw new Error(`the command "${command}"${cwd ? ` or the folder ${cwd}` : ''} was not found${hint}`)
    })
    this.child = child
    running.add(child)
    this.attach(child.stdout, child.stdin)
    child.on('error', (error) => this.onerror?.(error))
    // A broken pipe means that the server is ending, which is reported with more to say.
    child.stdin.on('error', () => this.close())
    child.stdout.on('end', () => this.close())
    let lastWords = ''
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      lastWords = (lastWords + text).slice(-MAX_QUOTED_LENGTH)
      this.log.debug(text.slice(0, MAX_QUOTED_LENGTH).trimEnd())
    })
    child.on('exit', () => {
      signalTree(child, 'SIGKILL')
      running.delete(child)
      // Something that it started may still hold the pipes open.
      setTimeout(() => [child.stdout, child.stderr].map((pipe) => pipe.destroy()), EXIT_MS).unref()
    })
    this.ended = new Promise((resolve) => {
      child.on('close', (status, signal) => {
        const how = signal ? `was ended by ${signal}` : `exited with status ${status}`
        this.epitaph = `its process ${how}${lastWords.trim() && `, after writing: ${lastWords.trim()}`}`
        this.onclose?.()
        resolve()
      })
    })
  }

  async close(): Promise<void> {
    const { child } = this
    this.child = undefined
    if (!child) return this.ended
    child.stdin.end()
    const timers = [
      setTimeout(signalTree, EXIT_MS, child, 'SIGTERM'),
      setTimeout(signalTree, 3 * EXIT_MS, child, 'SIGKILL'),
    ]
    await this.ended
    timers.forEach(clearTimeout)
  }

  protected stray(text: string): void {
    if (++this.strays > MAX_STRAYS_REPORTED) return
    const last = this.strays === MAX_STRAYS_REPORTED ? ' (further lines are not reported)' : ''
    this.log.warn(`skipped a line on stdout that is not MCP: ${JSON.stringify(text.slice(0, 200))}${last}`)
  }
}

function signalTree(child: ChildProcess, signal: NodeJS.Signals): void {
  const { pid, exitCode } = child
  if (!pid || !running.has(child)) return
  try {
    if (!isWindows) process.kill(-pid, signal)
    else if (exitCode === null) spawn.sync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true })
  } catch {
    // None of them is left.
  }
}

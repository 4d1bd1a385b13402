import { format } from 'node:util'
import type { Context } from '@deepseek-ai/cordis'
import type { DshOptions } from './create-dsh.ts'
import type { Flags } from './flags.ts'
import { openApiPatch } from './openapi.ts'

let running: Context | undefined

/** Loads the plugins that the flags name, and makes this process a safe home for them. */
export async function boot(flags: Flags, options: DshOptions = {}): Promise<Context> {
  const [{ createDsh }, { keepLibrariesCompiled }] = await Promise.all([import('./create-dsh.ts'), import('@x/host')])
  keepLibrariesCompiled()
  surviveStrayErrors()
  const { plugin: plugins, root: roots, watch } = flags
  const patch = [...openApiPatch(flags), ...(flags.patch ?? [])]
  const ctx = await createDsh({ plugins, patch, roots, watch, installed: true, ...options })
  running = ctx
  if (flags.yes) ctx.on('approval/request', () => 'allowed-once')
  traceConsole(ctx)
  return ctx
}

/** Unloads the plugins. A command that may take long over it, as a draining worker does, awaits this itself. */
export async function shutDown(): Promise<void> {
  const ctx = running
  running = undefined
  await ctx?.fiber.dispose()
}

/** Aborts, with the signal's name as its reason, at Ctrl-C or SIGTERM, and keeps the process alive until then. A second signal ends it at once. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController()
  const keepAlive = setInterval(() => {}, 2 ** 30)
  const stop = (name: NodeJS.Signals): void => {
    if (controller.signal.aborted) process.exit(INTERRUPTED)
    clearInterval(keepAlive)
    controller.abort(name)
  }
  process.on('SIGINT', stop).on('SIGTERM', stop)
  return controller.signal
}

/** The shell's status for a command that Ctrl-C ended. */
export const INTERRUPTED = 130

function surviveStrayErrors(): void {
  const report = (kind: string) => (error: unknown) => {
    process.stderr.write(`[dsh] ${kind} in a plugin: ${format(error)}\n`)
  }
  process.on('unhandledRejection', report('unhandled rejection')).on('uncaughtException', report('uncaught exception'))
}

/** What a body prints with `console` also goes into its call's trace. */
function traceConsole(ctx: Context): void {
  for (const level of ['log', 'info', 'warn', 'error', 'debug'] as const) {
    const write = console[level]
    console[level] = (...args: unknown[]): void => {
      ctx.get('tools')?.current?.trace?.log(level === 'log' ? 'info' : level, format(...args))
      write(...args)
    }
  }
}

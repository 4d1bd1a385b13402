import { type Context, type Exporter, Logger } from '@deepseek-ai/cordis'

const LOADING = 1

/** Sends plugins' logs to `write`, a line each. `DSH_DEBUG` adds the debug level. */
export function printLogs(ctx: Context, write: (line: string) => void): void {
  const exporter: Exporter = {
    levels: { default: process.env.DSH_DEBUG ? 3 : 2 },
    export(message) {
      const print = (): void =>
        write(
          `[${message.name}] ${message.type === 'info' ? '' : `${message.type}: `}${Logger.format(exporter, message)}\n`,
        )
      const fiber = message.fiber?.deref()
      if (fiber?.state !== LOADING || !(message.args[0] instanceof Error)) return print()
      // Cordis logs a failed load with its whole stack. The host reports those itself, in a few lines.
      queueMicrotask(() => (fiber as unknown as { _error?: unknown })._error || print())
    },
  }
  ctx.logger.exporter(exporter)
}

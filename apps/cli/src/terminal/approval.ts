import { setTimeout } from 'node:timers/promises'
import type { Context } from '@deepseek-ai/cordis'
import type { ApprovalAnswer, ApprovalRequest } from '@x/tool-service'
import { paint, printable } from './format.ts'
import { tell } from './output.ts'

const TYPE_AHEAD_MS = 50

/** Puts requests for approval to the person at the terminal, one at a time. */
export function askOnTerminal(ctx: Context): void {
  let queue: Promise<unknown> = Promise.resolve()
  ctx.approval.answerWith((request) => {
    if (!process.stdin.isTTY || !process.stderr.isTTY) {
      tell(
        `${printable(request.toolName)} needs approval, and there is no terminal to ask on. To approve every request, pass --yes.`,
      )
      return 'unavailable'
    }
    const answer = queue.then(() => ask(request))
    queue = answer
    return answer
  })
}

async function ask({
  toolName,
  reason,
  arguments: args,
  canRemember,
  signal,
}: ApprovalRequest): Promise<ApprovalAnswer> {
  const { createInterface } = await import('node:readline/promises')
  if (signal?.aborted) return 'cancelled'
  if (process.stdin.readableEnded) return 'rejected'
  tell(paint('yellow', `? Allow ${printable(toolName)}?${reason ? ` ${printable(reason)}` : ''}`))
  if (args) tell(printable(JSON.stringify(args, null, 2)).replace(/^/gm, '  '))
  // The terminal's own line editing is kept, so that Ctrl-C is still a signal.
  const lines = createInterface({ input: process.stdin, output: process.stderr, terminal: false })
  const closed = new Promise<string>((resolve) => lines.once('close', () => resolve('')))
  try {
    // Lines typed ahead are read and dropped here: they are no answer to a question that had not been seen.
    await setTimeout(TYPE_AHEAD_MS)
    const question = lines.question(`  [y] once${canRemember ? '  [a] for this session' : ''}  [N] reject: `, {
      signal,
    })
    const reply = (await Promise.race([question, closed])).trim().toLowerCase()
    if (/^y(es)?$/.test(reply)) return 'allowed-once'
    return canRemember && /^a(lways)?$/.test(reply) ? 'allowed-session' : 'rejected'
  } catch {
    return 'cancelled'
  } finally {
    lines.close()
  }
}

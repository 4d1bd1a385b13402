import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { ApprovalAnswer, ApprovalRequest } from '@x/tool-service'
import type { CallLog } from './call-log.ts'
import { sessionOf } from './past-call.ts'
import type { ApprovalView } from './protocol.ts'

interface Pending {
  view: ApprovalView
  settle(answer: ApprovalAnswer): void
}

/** The asks that cannot be stored: a form's, or a running body's. They wait here, so any page can answer them. */
export class Approvals {
  private readonly pending = new Map<string, Pending>()

  constructor(
    ctx: Context,
    private readonly calls: CallLog,
    private readonly onChange: () => void,
  ) {
    ctx.inject(['approval'], (inner) => void inner.approval.answerWith((request) => this.ask(request)))
    ctx.effect(() => () => {
      for (const { settle } of this.pending.values()) settle('unavailable')
    })
  }

  list(): ApprovalView[] {
    return [...this.pending.values()].map(({ view }) => view)
  }

  /** False if the request is not waiting here. */
  answer(id: string, answer: ApprovalAnswer): boolean {
    const pending = this.pending.get(id)
    pending?.settle(answer)
    return pending !== undefined
  }

  private ask(request: ApprovalRequest): Promise<ApprovalAnswer> | ApprovalAnswer {
    const { toolName, reason, translations, agent, user, exec, signal } = request
    if (signal?.aborted) return 'cancelled'
    const view: ApprovalView = {
      id: randomUUID(),
      toolName,
      reason,
      translations,
      arguments: request.arguments,
      card: exec?.callCard(),
      canRemember: request.canRemember === true,
      session: sessionOf({ agent, caller: exec?.caller }),
      userId: user?.id,
      call: exec && this.calls.of(exec)?.root.id,
      callId: exec?.rootCallId,
    }
    return new Promise((resolve) => {
      const cancel = (): void => settle('cancelled')
      const settle = (answer: ApprovalAnswer): void => {
        signal?.removeEventListener('abort', cancel)
        this.pending.delete(view.id)
        this.onChange()
        resolve(answer)
      }
      signal?.addEventListener('abort', cancel)
      this.pending.set(view.id, { view, settle })
      this.onChange()
    })
  }
}

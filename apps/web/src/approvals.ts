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

/** Requests for approval. They wait here, not in a page, so any page can answer them at any time. */
export class Approvals {
  /** The agents that hold a "for this session" grant, which would be lost with them. */
  readonly granted = new WeakSet<object>()
  private readonly pending = new Map<string, Pending>()

  constructor(
    ctx: Context,
    private readonly calls: CallLog,
    private readonly onChange: () => void,
  ) {
    ctx.inject(['approval'], ({ approval }) => void approval.answerWith((request) => this.ask(request)))
    ctx.effect(() => () => {
      for (const { settle } of this.pending.values()) settle('unavailable')
    })
  }

  list(): ApprovalView[] {
    return [...this.pending.values()].map(({ view }) => view)
  }

  /** False if the request is no longer waiting. */
  answer(id: string, answer: ApprovalAnswer): boolean {
    const pending = this.pending.get(id)
    pending?.settle(answer)
    return pending !== undefined
  }

  private ask(request: ApprovalRequest): Promise<ApprovalAnswer> | ApprovalAnswer {
    const { toolName, reason, agent, exec, signal } = request
    if (signal?.aborted) return 'cancelled'
    const view: ApprovalView = {
      id: randomUUID(),
      toolName,
      reason,
      translations: request.translations,
      arguments: request.arguments,
      card: exec?.callCard(),
      canRemember: request.canRemember === true,
      session: sessionOf({ agent, caller: exec?.caller }),
      call: exec && this.calls.of(exec)?.root.id,
    }
    return new Promise((resolve) => {
      const cancel = (): void => settle('cancelled')
      const settle = (answer: ApprovalAnswer): void => {
        if (answer === 'allowed-session' && view.canRemember && agent) this.granted.add(agent)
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

import { userInfo } from 'node:os'
import { isDeepStrictEqual } from 'node:util'
import type { Context } from '@deepseek-ai/cordis'
import type { PendingAsk, StoredAnswer } from '@x/agent'
import type { CallCard, User } from '@x/dsh-tools'
import { type AgentPool, begin } from './agent-pool.ts'
import { askingUser, noteUserFields } from './asking-user.ts'
import type { CallLog } from './call-log.ts'
import { refuse } from './http.ts'
import type { ApprovalView } from './protocol.ts'

const MAX_LISTED = 200

interface Reply {
  answer: StoredAnswer
  /** Default: the login name of whoever runs the server, since its token is theirs. */
  by?: string | undefined
  note?: string | undefined
}

/** The asks that agents have stored with their sessions, here or in another process. */
export class StoredAsks {
  private asks: PendingAsk[] = []
  /** An answer waits behind the session's running turn. */
  private readonly answering = new Set<string>()
  private reads = 0
  private newestRead = 0

  constructor(
    private readonly ctx: Context,
    private readonly pool: AgentPool,
    private readonly calls: CallLog,
    private readonly onChange: () => void,
  ) {
    noteUserFields(ctx)
    ctx.on('agent/event', ({ type }) => void ((type === 'ask' || type === 'answer') && this.refresh()))
  }

  list(): ApprovalView[] {
    return this.asks.filter(({ id }) => !this.answering.has(id)).map((ask) => this.viewOf(ask))
  }

  /** While the store cannot be read, the last list stays. The list of sessions reports the failure. */
  async refresh(): Promise<void> {
    const read = ++this.reads
    const pending = async (): Promise<PendingAsk[]> => (await this.pool.service?.pending({ limit: MAX_LISTED })) ?? []
    const asks = await pending().catch(() => undefined)
    if (!asks || read < this.newestRead) return
    this.newestRead = read
    if (isDeepStrictEqual(asks, this.asks)) return
    this.asks = asks
    this.onChange()
  }

  /** Carries the turn on as the session's user. */
  async answer(id: string, { answer, by = loginName(), note }: Reply, runAs?: User, defaultUser?: User): Promise<void> {
    const [ask] = (await this.pool.service?.pending({ id })) ?? []
    const user = ask && (await askingUser(this.pool.agents, ask, runAs, defaultUser))
    if (!ask || this.answering.has(id)) return refuse(404, 'This request is no longer waiting.', 'ALREADY_ANSWERED')
    const agent = this.pool.open(ask.session, user)
    this.answering.add(id)
    this.onChange()
    try {
      await begin(
        agent,
        () => agent.answer(id, answer, { by, note }),
        (event) => event.type === 'answer' && event.id === id,
      )
    } finally {
      await this.refresh()
      this.answering.delete(id)
      this.onChange()
    }
  }

  private viewOf(ask: PendingAsk): ApprovalView {
    const { always, askedAt, ...rest } = ask
    const call = this.calls.find(ask.session, ask.callId)
    return { ...rest, canRemember: !always, call: call?.id, card: call ? call.card : this.cardOf(ask) }
  }

  /** After a restart, the call that asked is no longer kept. */
  private cardOf({ toolName, arguments: args, userId }: PendingAsk): CallCard | undefined {
    try {
      const tool = this.ctx.get('tools')?.get(toolName, { user: userId === undefined ? undefined : { id: userId } })
      return JSON.parse(JSON.stringify(tool?.presentCall?.(structuredClone(args))))
    } catch {
      return undefined
    }
  }
}

function loginName(): string {
  try {
    return userInfo().username
  } catch {
    // A container's user may have no name.
    return 'web'
  }
}

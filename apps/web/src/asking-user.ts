// A session stores only its user's id. Guards may read the other fields, so a turn must not go on without them.
import type { Context } from '@deepseek-ai/cordis'
import type { AgentService, PendingAsk } from '@x/agent'
import type { User } from '@x/dsh-tools'
import { refuse } from './http.ts'

const NOTE = 'web/user-fields'

type Note = { version: 1; ask: string; fields: string[] }

/** Stores the names of the user's fields beside each ask. Their values may be credentials. */
export function noteUserFields(ctx: Context): void {
  ctx.on('agent/event', (event, { user, session }) => {
    if (event.type !== 'ask' || !user) return
    void session.append(NOTE, { version: 1, ask: event.id, fields: Object.keys(user) } satisfies Note)
  })
}

/** The user for whom an ask was made. It refuses, which leaves the ask open, while some of that user may be missing. */
export async function askingUser(
  agents: AgentService,
  ask: PendingAsk,
  runAs: User | undefined,
  defaultUser: User | undefined,
): Promise<User | undefined> {
  const { session, userId: id } = ask
  if (id === undefined) return undefined
  const known = [runAs, agents.get(session)?.user, defaultUser].filter((user) => user?.id === id) as User[]
  const user = known.find((each) => Object.keys(each).length > 1) ?? { id }
  const fields = await notedFields(agents, ask)
  const missing = fields?.filter((field) => !(field in user)).map((field) => `"${field}"`)
  // Another process leaves no note, so the person has to say who the user is.
  if (missing ? !missing.length : known.length) return user
  const wanted = missing?.join(', ') ?? 'any fields that your tools and guards read'
  const message = `Only the user's id is stored. Run as "${id}" with ${wanted}, then answer. The request is still open.`
  return refuse(409, message, 'USER_INCOMPLETE')
}

async function notedFields({ sessions }: AgentService, { session, id }: PendingAsk): Promise<string[] | undefined> {
  const records = (await sessions.read(session))?.records ?? []
  const notes = records.flatMap((record) =>
    record.type === 'plugin' && record.name === NOTE ? (record.data as Note) : [],
  )
  return notes.find(({ ask }) => ask === id)?.fields
}

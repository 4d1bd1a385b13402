// Filtering and ordering, for the providers that have no database to do it.
import type { PendingAsk, PendingFilter } from './asks.ts'
import type { SessionHeader } from './records.ts'
import type { SessionFilter, SessionSummary } from './store.ts'

/** A key that is not known matches nothing, so a misspelt filter cannot list everyone's. */
function select<T>(items: T[], known: string[], { limit, ...wanted }: PendingFilter = {}): T[] {
  const keys = Object.entries(wanted)
  if (keys.some(([key]) => !known.includes(key))) return []
  return items.filter((item) => keys.every(([key, value]) => item[key as keyof T] === value)).slice(0, limit)
}

export const selectSessions = (all: SessionSummary[], filter?: SessionFilter): SessionSummary[] =>
  select(
    all.sort((a, b) => b.updatedAt - a.updatedAt),
    ['userId'],
    filter,
  )

export const selectAsks = (all: PendingAsk[], filter?: PendingFilter): PendingAsk[] =>
  select(
    all.filter(({ expiresAt }) => expiresAt > Date.now()).sort((a, b) => a.askedAt - b.askedAt),
    ['id', 'session', 'userId'],
    filter,
  )

export const summarise = (
  { id, userId, title, cwd, createdAt }: Omit<SessionHeader, 'type' | 'version'>,
  updatedAt: number,
): SessionSummary => ({
  id,
  ...(userId !== undefined && { userId }),
  title,
  cwd,
  createdAt,
  updatedAt,
})

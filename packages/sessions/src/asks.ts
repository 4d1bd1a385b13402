import type { JsonObject } from '@x/dsh-tools'
import type { AskEntry, SessionHeader, SessionRecord } from './records.ts'

/** A call that waits for approval. */
export interface PendingAsk {
  id: string
  session: string
  userId?: string
  callId: string
  toolName: string
  arguments: JsonObject
  reason?: string
  /** `reason` in other languages. */
  translations?: Record<string, string>
  /** An answer of "for this session" will count only once. */
  always?: boolean
  askedAt: number
  expiresAt: number
}

/** A key that is present must match, so `{ userId: undefined }` selects the asks of no user, not everyone's. */
export interface PendingFilter {
  id?: string | undefined
  session?: string | undefined
  userId?: string | undefined
  limit?: number
}

export function toPendingAsk(
  { id: session, userId }: Pick<SessionHeader, 'id' | 'userId'>,
  { id, callId, request, at: askedAt, expiresAt }: AskEntry & { at: number },
): PendingAsk {
  const { toolName, arguments: args, reason, translations, always } = request
  // Through JSON, so that it is a copy, and is the same whether or not it has been stored.
  return JSON.parse(
    JSON.stringify({
      id,
      session,
      userId,
      callId,
      toolName,
      arguments: args,
      reason,
      translations,
      always,
      askedAt,
      expiresAt,
    }),
  )
}

/** The asks among `records` that no later one of them answers. */
export function openAsks(header: SessionHeader, records: readonly SessionRecord[]): PendingAsk[] {
  const answered = new Set(answeredIn(records))
  return records.flatMap((record) =>
    record.type === 'ask' && !answered.has(record.id) ? toPendingAsk(header, record) : [],
  )
}

export const answeredIn = (records: readonly SessionRecord[]): string[] =>
  records.flatMap((record) => (record.type === 'answer' ? record.id : []))

import { InsufficientScopeError, SdkHttpError, SseError } from '@modelcontextprotocol/client'
import { NoToken } from '../oauth/login.ts'

export interface Refusal {
  reason: string
  /** Whether a login may mend it. */
  wantsLogin: boolean
}

/** Why a server turned a request away, unread, for want of credentials. Nothing for any other error. */
export function refusalOf(error: unknown): Refusal | undefined {
  if (error instanceof NoToken) return { reason: error.message, wantsLogin: true }
  if (error instanceof InsufficientScopeError) {
    return { reason: `it needs the scope ${JSON.stringify(error.requiredScope?.slice(0, 200))}`, wantsLogin: true }
  }
  const status = error instanceof SdkHttpError ? error.status : error instanceof SseError && error.code
  if (status === 401 || status === 403) return { reason: `it answered HTTP ${status}`, wantsLogin: status === 401 }
  return error instanceof Error && error.cause ? refusalOf(error.cause) : undefined
}

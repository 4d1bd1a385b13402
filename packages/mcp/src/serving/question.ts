import type { ApprovalAnswer, ApprovalRequest } from '@x/tool-service'
import type { Form, Reply } from './client.ts'

/** How long a person has to answer. */
export const ANSWER_MS = 5 * 60_000

const MAX_VALUE_LENGTH = 2000

/** Accepting the form is the approval. Its one optional field extends that to the session. */
export function questionFor(request: ApprovalRequest): Form {
  const args = Object.entries(request.arguments ?? {}).map(([key, value]) => `${show(key)}: ${show(value)}`)
  const title = `Also allow ${request.subject ?? request.toolName} for the rest of this session`
  return {
    mode: 'form',
    message: [`Allow ${request.toolName}?`, request.reason, args.join('\n')]
      .filter(Boolean)
      .join('\n\n')
      .toWellFormed(),
    requestedSchema: {
      type: 'object',
      properties: request.canRemember ? { remember: { type: 'boolean', title, default: false } } : {},
    },
  }
}

export function answerOf(reply: Reply): ApprovalAnswer {
  if (reply?.action === 'accept') return reply.content?.remember === true ? 'allowed-session' : 'allowed-once'
  return reply?.action === 'decline' ? 'rejected' : 'cancelled'
}

/** Each argument is cut by itself, so that a long one cannot push another out of sight. */
function show(value: unknown): string {
  const text = JSON.stringify(value)
  const hidden = text.length - MAX_VALUE_LENGTH
  return hidden > 0 ? `${text.slice(0, MAX_VALUE_LENGTH)}… (${hidden} more characters)` : text
}

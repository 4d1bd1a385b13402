import { unescape as decode } from 'node:querystring'
import { messageOf, type User } from '@x/dsh-tools'
import { isRecord, readUser } from '@x/dsh-tools/internal'
import type { Context, ErrorHandler } from 'hono'
import { HTTPException } from 'hono/http-exception'
import type { ContentfulStatusCode } from 'hono/utils/http-status'
import { imageBlock } from './images.ts'
import type { Message } from './protocol.ts'

/** A page words a `code` in its own language. */
export function refuse(status: ContentfulStatusCode, message: string, code?: string): never {
  throw Object.assign(new HTTPException(status, { message }), { code })
}

const STATUS_OF_CODE: Record<string, ContentfulStatusCode> = {
  BAD_SESSION_ID: 400,
  SESSION_BUSY: 409,
  SESSION_STORE_FAILED: 503,
}

/** Every failure has the shape that the door's refusals have. */
export const answerError: ErrorHandler = (error, c) => {
  const { code } = error as NodeJS.ErrnoException
  const status = error instanceof HTTPException ? error.status : (STATUS_OF_CODE[code ?? ''] ?? 500)
  return c.json({ error: { message: messageOf(error), code } }, status)
}

/** Whom a request runs as: its `Dsh-User` header, URL-encoded, which is empty for no user. */
export function userOf(c: Context, defaultUser: User | undefined): User | undefined {
  const header = c.req.header('dsh-user')
  if (header === undefined) return defaultUser
  const text = decode(header)
  // A page is told only the default user's id, since the other fields may be credentials.
  if (text === defaultUser?.id) return defaultUser
  if (!text) return undefined
  return (
    readUser(text) ??
    refuse(400, 'A user is an id, or JSON whose "id" is text, such as {"id":"ada","role":"manager"}.', 'BAD_USER')
  )
}

/** A request's JSON object, whose fields are read one by one. */
export class Body {
  private constructor(readonly fields: Record<string, unknown>) {}

  static async of(c: Context): Promise<Body> {
    const fields: unknown = await c.req.json().catch(() => undefined)
    return isRecord(fields) ? new Body(fields) : refuse(400, 'The body must be a JSON object.')
  }

  optionalText(name: string): string | undefined {
    const value = this.fields[name]
    return value === undefined || typeof value === 'string' ? value : refuse(400, `"${name}" must be a string.`)
  }

  text(name: string): string {
    const value = this.optionalText(name)
    return value?.trim() ? value : refuse(400, `"${name}" must not be empty.`)
  }

  /** A person's message: `text`, `images` as base64, or both. */
  message(): Message {
    const { images: given = [] } = this.fields
    const images = (Array.isArray(given) ? given : [null]).map(
      (data) =>
        (typeof data === 'string' && Buffer.from(data, 'base64').toString('base64') === data && imageBlock(data)) ||
        refuse(400, '"images" must be a list of PNG, JPEG, GIF or WebP files in base64.'),
    )
    return { text: images.length ? (this.optionalText('text') ?? '') : this.text('text'), images }
  }
}

import { messageOf } from '@x/dsh-tools'
import { isRecord } from '@x/dsh-tools/internal'
import type { Context, ErrorHandler } from 'hono'
import { HTTPException } from 'hono/http-exception'
import type { ContentfulStatusCode } from 'hono/utils/http-status'

export function refuse(status: ContentfulStatusCode, message: string): never {
  throw new HTTPException(status, { message })
}

const STATUS_OF_CODE: Record<string, ContentfulStatusCode> = { BAD_SESSION_ID: 400, SESSION_BUSY: 409 }

/** Every failure has the shape that the door's refusals have. */
export const answerError: ErrorHandler = (error, c) => {
  const { code = '' } = error as NodeJS.ErrnoException
  const status = error instanceof HTTPException ? error.status : (STATUS_OF_CODE[code] ?? 500)
  return c.json({ error: { message: messageOf(error) } }, status)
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
}

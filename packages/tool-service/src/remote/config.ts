// What every source of remote tools, such as an MCP server or an HTTP API, is configured with.
import Schema from '@deepseek-ai/schemastery'
import type { Awaitable, User } from '@x/dsh-tools'

/** YAML reads `8080` and `true` as what they look like; a process or a header takes them as text. */
export type Scalar = string | number | boolean

type Scalars = Record<string, Scalar | undefined>

export interface RemoteConfig {
  /** Sent with every request. A function gets the call's user, or nothing where there is none. */
  headers?: Scalars | ((user: User | undefined) => Awaitable<Scalars | undefined>)
  /** The tools that run without approval: all, or those named as their source names them. */
  trust?: boolean | string[]
  /** The limit for one call. Default: the tool service's. */
  timeoutMs?: number
  disabled?: boolean
}

export const scalar: Schema<Scalar> = Schema.union([Schema.string(), Schema.number(), Schema.boolean()])

/** The fields of `RemoteConfig`, to spread into a `Schema.object`. */
export const remoteFields: Record<keyof RemoteConfig, Schema> = {
  headers: Schema.union([Schema.dict(scalar), Schema.function()]),
  trust: Schema.union([Schema.boolean(), Schema.array(Schema.string())]).default(false),
  timeoutMs: Schema.number().min(1),
  disabled: Schema.boolean(),
}

export const asText = (values: Scalars = {}): Record<string, string> =>
  Object.fromEntries(
    Object.entries(values).flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value ?? '')]])),
  )

/** What is wrong with a source's name or its fixed headers, as a sentence. */
export function remoteProblem(name: string, { headers }: RemoteConfig): string | undefined {
  // Otherwise two sources could give a tool the same name.
  if (!/^[^\s_]+(_[^\s_]+)*$/.test(name)) return 'its name may have no spaces, no "__", and no "_" at either end.'
  return typeof headers === 'function' ? undefined : headerProblem(asText(headers))
}

/** What is wrong with the address in `field`. The sentence does not quote it, since it may hold a key. */
export function urlProblem(field: string, text: string): string | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined
  if (!/^https?:$/.test(url?.protocol ?? '')) return `"${field}" must start with http:// or https://.`
  return url?.username || url?.password ? `put credentials in "headers", not in "${field}".` : undefined
}

/** The headers of one user's request. */
export async function headersFor({ headers }: RemoteConfig, user: User | undefined): Promise<Record<string, string>> {
  const values = asText(typeof headers === 'function' ? await headers(user) : headers)
  const problem = headerProblem(values)
  if (problem) throw new Error(problem)
  return values
}

/** `Headers` would quote the value in its own message. */
function headerProblem(headers: Record<string, string>): string | undefined {
  for (const header of Object.entries(headers)) {
    try {
      new Headers([header])
    } catch {
      return `header "${header[0]}" has a character that HTTP does not allow.`
    }
  }
  return undefined
}

import { signal } from '@preact/signals'
import { t } from '../i18n/index.ts'

export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message)
  }
}

export async function request(method: string, path: string, body?: object): Promise<Response> {
  const init = body && { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } }
  const response = await fetch(`/api${path}`, { method, ...init }).catch(() => {
    throw new ApiError(t.unreachable, 0)
  })
  // The token has changed. The server's own page says where to find the new link.
  if (response.status === 401) location.reload()
  if (!response.ok) throw new ApiError((await response.json()).error.message, response.status)
  return response
}

export const api = async <T = object>(method: string, path: string, body?: object): Promise<T> =>
  (await request(method, path, body)).json()

/** A queue for refreshes: one runs at a time, and of those that wait only the newest. */
export function latestOnly(): (refresh: () => Promise<unknown>) => void {
  let running: Promise<unknown> = Promise.resolve()
  let newest: unknown
  return (refresh) => {
    newest = refresh
    running = running.then(() => newest === refresh && refresh())
  }
}

export const toast = signal<string | undefined>(undefined)

/** For a button's request: its failure is shown, and gives `undefined`. */
export async function act<T = object>(method: string, path: string, body?: object): Promise<T | undefined> {
  toast.value = undefined
  try {
    return await api<T>(method, path, body)
  } catch (error) {
    toast.value = (error as Error).message
    return undefined
  }
}

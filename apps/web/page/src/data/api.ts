import { signal } from '@preact/signals'
import { t } from '../i18n/index.ts'
import { runAs } from './run-as.ts'

/** Counts the server's answers. */
const answers = signal(0)

export class ApiError extends Error {
  private readonly answersBefore = answers.peek()

  constructor(
    message: string,
    /** 0 where the server could not be reached. */
    readonly status: number,
    readonly code?: string,
  ) {
    super(message)
  }

  /** The server could not be reached, and has answered since. What shows the error is redrawn when this changes. */
  get isOver(): boolean {
    return this.status === 0 && answers.value > this.answersBefore
  }
}

export async function request(method: string, path: string, body?: object): Promise<Response> {
  const headers = new Headers(body && { 'content-type': 'application/json' })
  const user = runAs.peek()
  if (user !== undefined) headers.set('dsh-user', encodeURIComponent(user.toWellFormed()))
  const response = await fetch(`/api${path}`, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new ApiError(t.unreachable, 0)
  })
  answers.value++
  // The token has changed. The server's own page says where to find the new link.
  if (response.status === 401) location.reload()
  if (response.ok) return response
  const { message, code } = (await response.json()).error
  throw new ApiError(message, response.status, code)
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

export const toast = signal<ApiError | undefined>(undefined)

const underWay = new Set<string>()

/** For a button's request. Its failure is shown and gives `undefined`, as does pressing again before the answer. */
export async function act<T = object>(method: string, path: string, body?: object): Promise<T | undefined> {
  const key = JSON.stringify([method, path, body])
  if (underWay.has(key)) return undefined
  underWay.add(key)
  toast.value = undefined
  try {
    return await api<T>(method, path, body)
  } catch (error) {
    toast.value = error as ApiError
    return undefined
  } finally {
    underWay.delete(key)
  }
}

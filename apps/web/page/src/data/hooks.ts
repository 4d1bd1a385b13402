import { useComputed, useSignal } from '@preact/signals'
import { useEffect, useMemo, useState } from 'preact/hooks'
import type { CallDetail } from '../../../src/protocol.ts'
import { type ApiError, api, latestOnly } from './api.ts'
import { connection } from './feed.ts'
import { calls } from './store.ts'

export interface Fetched<T> {
  data?: T
  error?: ApiError
}

/** Fetches again when `revision` changes. The last answer stays until the next arrives. */
export function useFetched<T>(path: string | undefined, revision?: unknown): Fetched<T> {
  const [answer, setAnswer] = useState<Fetched<T> & { path?: string }>({})
  const enqueue = useMemo(latestOnly, [])
  useEffect(() => {
    if (!path) return
    enqueue(() =>
      api<T>('GET', path).then(
        (data) => setAnswer({ path, data }),
        (error: ApiError) => error.status && setAnswer({ path, error }),
      ),
    )
  }, [path, revision, connection.value])
  return answer.path === path ? answer : {}
}

/** A call's details, kept current while it runs. */
export function useCall(id: string | undefined): Fetched<CallDetail> {
  const followed = useSignal<string | undefined>(undefined)
  const revision = useComputed(() => followed.value && calls.value.get(followed.value)?.revision)
  const fetched = useFetched<CallDetail>(id && `/calls/${encodeURIComponent(id)}`, revision.value)
  const rootId = fetched.data?.rootId ?? id
  useEffect(() => {
    followed.value = rootId
  }, [rootId, followed])
  return fetched
}

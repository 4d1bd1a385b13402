import { setTimeout } from 'node:timers/promises'

export const pause = (ms: number, signal: AbortSignal): Promise<void> => setTimeout(ms, undefined, { signal })

/** Looks at least once, and again until it finds something or `until` has passed. */
export async function poll<T>(
  look: (isLast: boolean) => Promise<T | undefined>,
  { everyMs, until, signal }: { everyMs: number; until: number; signal: AbortSignal },
): Promise<T | undefined> {
  for (;;) {
    const isLast = Date.now() >= until
    const found = await look(isLast)
    if (found !== undefined || isLast) return found
    await pause(everyMs, signal)
  }
}

/** Works on a few items at a time. After a failure it starts no more, and rejects once the rest have ended. */
export async function eachLimited<T>(
  items: Iterable<T>,
  limit: number,
  work: (item: T) => Promise<void>,
): Promise<void> {
  const queue = (function* () {
    yield* items
  })()
  const worker = async (): Promise<void> => {
    for (const item of queue) await work(item)
  }
  for (const outcome of await Promise.allSettled(Array.from({ length: limit }, worker))) {
    if (outcome.status === 'rejected') throw outcome.reason
  }
}

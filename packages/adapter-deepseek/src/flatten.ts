/** Hands out batches item by item. An async generator would cost several promises for each item; this costs one. */
export function flatten<T>(batches: AsyncGenerator<T[]>): AsyncIterableIterator<T> {
  let batch: T[] = []
  let position = 0
  let refilling: Promise<boolean> | undefined

  async function refill(): Promise<boolean> {
    const { done, value } = await batches.next()
    batch = done ? [] : value
    position = 0
    refilling = undefined
    return !done
  }

  const iterator: AsyncIterableIterator<T> = {
    [Symbol.asyncIterator]: () => iterator,
    next() {
      if (position < batch.length) return Promise.resolve({ done: false, value: batch[position++] as T })
      refilling ??= refill()
      return refilling.then((more) => (more ? iterator.next() : { done: true, value: undefined }))
    },
    async return() {
      batch = []
      await batches.return(undefined)
      return { done: true, value: undefined }
    },
  }
  return iterator
}

import type { FetchLike } from '@modelcontextprotocol/client'

/** A `fetch` that stops reading at a message above `maxBytes`, so that an endless answer cannot fill our memory. */
export function limitedFetch(maxBytes: number, onExcess: () => void): FetchLike {
  return async (url, init) => {
    const response = await fetch(url, init)
    if (!response.body) return response
    const isEvents = /^text\/event-stream/i.test(response.headers.get('content-type') ?? '')
    let size = 0
    const meter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length)
        const endsEvent = isEvents && (bytes.includes('\n\n') || bytes.includes('\n\r\n'))
        size = endsEvent ? 0 : size + chunk.length
        if (size <= maxBytes) return controller.enqueue(chunk)
        onExcess()
        controller.error(new Error('The message is too large.'))
      },
    })
    return new Response(response.body.pipeThrough(meter), response)
  }
}

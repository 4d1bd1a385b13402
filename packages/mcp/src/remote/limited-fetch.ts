import type { FetchLike } from '@modelcontextprotocol/client'

type Dispatcher = { dispatch(options: object, handler: unknown): boolean }

const NODES_DISPATCHER = Symbol.for(
  `undici.globalDispatcher.${Number.parseInt(process.versions.undici ?? '', 10) >= 8 ? 2 : 1}`,
)

/** Node's own, with any proxy that is set on it, less its limit of 300 s. A call has a deadline of its own. */
const PATIENT: Dispatcher = {
  dispatch: (options, handler) =>
    (Reflect.get(globalThis, NODES_DISPATCHER) as Dispatcher).dispatch(
      { ...options, headersTimeout: 0, bodyTimeout: 0 },
      handler,
    ),
}

/** A `fetch` that stops reading at a message above `maxBytes`, so that an endless answer cannot fill our memory. */
export function limitedFetch(maxBytes: number, onExcess: () => void): FetchLike {
  return async (url, init) => {
    const response = await fetch(url, { ...init, dispatcher: PATIENT } as RequestInit)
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

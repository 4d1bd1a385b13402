import type { Change, Numbered } from './protocol.ts'

const BATCH_MS = 25
/** A page that is this far behind is cut off. It reconnects, and starts from a snapshot. */
const MAX_BACKLOG_BYTES = 64 * 2 ** 20

/** The one stream of changes that pages listen to, as server-sent events. */
export class Feed {
  private cursor = 0
  private readonly listeners = new Set<ReadableStreamDefaultController<Uint8Array>>()
  private readonly deferred = new Set<() => Change>()
  private batch: Numbered<Change>[] = []
  private timer: NodeJS.Timeout | undefined

  get hasListeners(): boolean {
    return this.listeners.size > 0
  }

  publish(change: Change): void {
    if (!this.hasListeners) return
    this.batch.push({ ...change, cursor: ++this.cursor })
    this.schedule()
  }

  /** Publishes what `describe` gives when the batch leaves: once, however often it is asked for before then. */
  publishLatest(describe: () => Change): void {
    if (!this.hasListeners) return
    this.deferred.add(describe)
    this.schedule()
  }

  stamp<T>(snapshot: T): Numbered<T> {
    return { ...snapshot, cursor: this.cursor }
  }

  listen(): Response {
    let listener: ReadableStreamDefaultController<Uint8Array>
    const stream = new ReadableStream<Uint8Array>(
      {
        start: (controller) => {
          listener = controller
          this.listeners.add(controller)
          controller.enqueue(Buffer.from(': open\n\n'))
        },
        cancel: () => void this.listeners.delete(listener),
      },
      new ByteLengthQueuingStrategy({ highWaterMark: MAX_BACKLOG_BYTES }),
    )
    return new Response(stream, { headers: { 'content-type': 'text/event-stream' } })
  }

  private schedule(): void {
    this.timer ??= setTimeout(() => this.flush(), BATCH_MS).unref()
  }

  private flush(): void {
    const { batch } = this
    const deferred = [...this.deferred]
    this.deferred.clear()
    this.batch = []
    this.timer = undefined
    for (const describe of deferred) batch.push({ ...describe(), cursor: ++this.cursor })
    const bytes = Buffer.from(`data: ${JSON.stringify(batch)}\n\n`)
    for (const listener of this.listeners) {
      if ((listener.desiredSize ?? 0) > 0) listener.enqueue(bytes)
      else {
        this.listeners.delete(listener)
        listener.close()
      }
    }
  }
}

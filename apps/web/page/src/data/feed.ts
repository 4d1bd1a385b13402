import { batch, effect, signal } from '@preact/signals'
import type { Change, Numbered } from '../../../src/protocol.ts'
import { type ApiError, api } from './api.ts'

const RECONNECT_MS = 1000

/** A new number each time that the stream opens, 0 while it is lost, and nothing before the first try. */
export const connection = signal<number | undefined>(undefined)

type Message = { connection: number | undefined } | { changes: Numbered<Change>[] }

const listeners = new Set<(change: Numbered<Change>) => void>()

function receive(message: Message): void {
  if ('connection' in message) connection.value = message.connection
  else
    batch(() => {
      for (const change of message.changes) for (const listener of listeners) listener(change)
    })
}

/** Browsers allow six connections to a server, so one tab holds the stream and passes it on to the others. */
export function connect(): void {
  const tabs = new BroadcastChannel('dsh')
  let isLeader = false
  const tellAll = (message: Message): void => {
    tabs.postMessage(message)
    receive(message)
  }
  const open = (): void => {
    const stream = new EventSource('/api/events')
    stream.onopen = () => tellAll({ connection: Date.now() })
    stream.onmessage = ({ data }) => tellAll({ changes: JSON.parse(data) })
    stream.onerror = () => {
      // A stream does not say why it was refused. An ordinary request finds out.
      if (stream.readyState === EventSource.CLOSED) api('GET', '/state').catch(() => {})
      stream.close()
      tellAll({ connection: 0 })
      setTimeout(open, RECONNECT_MS)
    }
  }
  tabs.onmessage = ({ data }: MessageEvent<Message | 'hello'>) => {
    if (data !== 'hello') receive(data)
    else if (isLeader) tabs.postMessage({ connection: connection.value })
  }
  tabs.postMessage('hello')
  void navigator.locks.request('dsh', () => {
    isLeader = true
    open()
    return new Promise(() => {})
  })
}

/** Hears changes from now on. Those made while the connection is lost are not told later. */
export function listen(listener: (change: Change) => void): () => void {
  listeners.add(listener)
  return () => void listeners.delete(listener)
}

interface Follower<T> {
  snapshot(snapshot: T): void
  change(change: Change): void
  error?(error: ApiError): void
}

/** Loads a snapshot, then gives each later change exactly once. It starts afresh after a lost connection. */
export function follow<T>(path: string, follower: Follower<T>): () => void {
  return effect(() => {
    if (!connection.value) return undefined
    let cursor: number | undefined
    const early: Numbered<Change>[] = []
    const listener = (change: Numbered<Change>): void => {
      if (cursor === undefined) early.push(change)
      else if (change.cursor > cursor) follower.change(change)
    }
    const begin = (snapshot: Numbered<T>): void => {
      cursor = snapshot.cursor
      follower.snapshot(snapshot)
      for (const change of early.splice(0)) listener(change)
    }
    listeners.add(listener)
    api<Numbered<T>>('GET', path).then(
      (snapshot) => listeners.has(listener) && batch(() => begin(snapshot)),
      (error) => listeners.delete(listener) && follower.error?.(error),
    )
    return () => void listeners.delete(listener)
  })
}

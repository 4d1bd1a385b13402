import type { Readable, Writable } from 'node:stream'
import type { JSONRPCMessage, RequestId, Transport } from '@modelcontextprotocol/server'
import { isRecord } from '@x/dsh-tools/internal'

const NEWLINE = 10
const EDGE_BYTES = 200
const INVALID_REQUEST = -32600
/** The id of a message that is too long to parse. Writers put it first or last. */
const ID_AT_EDGE = /^\{[^{[]*?"id": ?(\d+|"[\w:.-]*")|"id": ?(\d+|"[\w:.-]*")[^{}[\]]*\}\s*$/
const MESSAGE_START = /\{\s*"(jsonrpc|id|result|error|method)"\s*:/

/**
 * MCP over a pair of streams, one message a line. The SDK's stdio transports skip a stray line in silence, lose the
 * message that follows one with no newline, and hang up on a long message; this one reports each and carries on.
 */
export abstract class LineTransport implements Transport {
  onmessage?: Transport['onmessage']
  onerror?: Transport['onerror']
  onclose?: Transport['onclose']
  private output: Writable | undefined
  private pieces: Buffer[] = []
  private length = 0

  constructor(private readonly maxBytes: number) {}

  abstract start(): Promise<void>
  abstract close(): Promise<void>
  /** Told of text that is no message. */
  protected abstract stray(text: string): void

  async send(message: JSONRPCMessage): Promise<void> {
    if (!this.output?.writable) throw new Error('The connection is closed.')
    this.output.write(`${JSON.stringify(message)}\n`)
  }

  protected attach(input: Readable, output: Writable): void {
    this.output = output
    input.on('data', (chunk: Buffer) => {
      let start = 0
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
        this.keep(chunk.subarray(start, end))
        this.endLine()
        start = end + 1
      }
      if (start < chunk.length) this.keep(chunk.subarray(start))
    })
    input.on('end', () => this.endLine())
  }

  /** Past the limit, only the two ends of a line are kept. */
  private keep(piece: Buffer): void {
    this.pieces.push(piece)
    this.length += piece.length
    if (this.length <= this.maxBytes) return
    const tail = Buffer.concat(this.pieces.slice(-EDGE_BYTES)).subarray(-EDGE_BYTES)
    this.pieces = [Buffer.concat(this.pieces, EDGE_BYTES), tail]
  }

  private endLine(): void {
    const line = Buffer.concat(this.pieces).toString().trim()
    const isTooLong = this.length > this.maxBytes
    this.pieces = []
    this.length = 0
    try {
      if (isTooLong) this.refuseLong(line)
      else if (line) this.read(line)
    } catch (error) {
      this.onerror?.(error as Error)
    }
  }

  private read(line: string): void {
    let message = parse(line)
    if (!message) {
      // Text printed with no newline runs into the next message.
      const start = line.search(MESSAGE_START)
      if (start > 0) message = parse(line.slice(start))
      this.stray(message ? line.slice(0, start) : line)
    }
    if (message) this.accept(message)
  }

  private accept(message: Record<string, unknown>): void {
    const isRequest = 'method' in message
    const isSound = isRequest
      ? typeof message.method === 'string' && (message.params === undefined || isRecord(message.params))
      : isRecord(message.result ?? message.error)
    if (isSound) this.onmessage?.(message as JSONRPCMessage)
    else this.refuse(message.id, isRequest, 'is not valid JSON-RPC')
  }

  private refuseLong(edges: string): void {
    const [, first, last] = ID_AT_EDGE.exec(edges) ?? []
    const id: unknown = JSON.parse(first ?? last ?? 'null')
    this.refuse(id, /^\{[^{[]*"(method|params)"/.test(edges), `is larger than the limit of ${this.maxBytes} bytes`)
  }

  /** Fails the one request concerned, on whichever side it waits. */
  private refuse(id: unknown, isRequest: boolean, problem: string): void {
    const message = `The ${isRequest ? 'request' : 'answer'} ${problem}.`
    if (typeof id !== 'string' && typeof id !== 'number') throw new Error(`Dropped a message that ${problem}.`)
    const failure = { jsonrpc: '2.0', id: id as RequestId, error: { code: INVALID_REQUEST, message } } as const
    if (isRequest) this.send(failure).catch((error) => this.onerror?.(error))
    else this.onmessage?.(failure)
  }
}

function parse(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text)
    return isRecord(value) && value.jsonrpc === '2.0' ? value : undefined
  } catch {
    return undefined
  }
}

import { createRequire } from 'node:module'
import { Worker } from 'node:worker_threads'
import { ToolError } from '@x/dsh-tools'
import type { Limits } from './config.ts'

/** QuickJS must reach its own stack limit, which a program can catch, before the thread reaches this one. */
const STACK_MB = 64
/** How long a spare thread is kept. The last one stays. */
const SPARE_MS = 5000
/** About how long a thread takes to start. */
const GROWTH_MS = 100

/** The threads that run programs. An idle one does not keep the process alive. */
export class Pool {
  private readonly workers = new Set<Worker>()
  private readonly idle: Worker[] = []
  private readonly waiting = new Set<(worker: Worker) => void>()
  private trimming: NodeJS.Timeout | undefined
  private growing: NodeJS.Timeout | undefined
  private isClosed = false

  constructor(
    private readonly limits: Limits,
    private readonly size: number,
  ) {}

  warm(): void {
    if (!this.workers.size && !this.isClosed) this.release(this.spawn())
  }

  /** A program started from inside another must not wait, since it could be waiting for its own parent's thread. */
  async acquire(signal: AbortSignal, mayWait: boolean): Promise<Worker> {
    signal.throwIfAborted()
    const worker = this.idle.pop()
    if (worker) return worker
    if (!mayWait) {
      if (this.workers.size < this.size) return this.spawn()
      throw new ToolError('LIMIT', `The limit of ${this.size} programs at once has been reached.`)
    }
    return new Promise((resolve, reject) => {
      this.waiting.add(resolve)
      signal.addEventListener('abort', () => this.waiting.delete(resolve) && reject(signal.reason))
      this.grow()
    })
  }

  release(worker: Worker): void {
    if (this.handOver(() => worker)) return
    worker.unref()
    this.idle.push(worker)
    if (this.isClosed) this.close()
    if (this.idle.length < 2) return
    clearTimeout(this.trimming)
    this.trimming = setTimeout(() => this.trim(), SPARE_MS).unref()
  }

  discard(worker: Worker): void {
    if (!this.workers.delete(worker)) return
    if (this.idle.includes(worker)) this.idle.splice(this.idle.indexOf(worker), 1)
    void worker.terminate()
    this.grow()
  }

  /** Programs that are running or waiting still finish, as any call in flight does. */
  close(): void {
    this.isClosed = true
    clearTimeout(this.trimming)
    for (const worker of this.idle.splice(0)) this.discard(worker)
  }

  /** One thread at a time, since a burst of short programs is over sooner than many threads could start. */
  private grow(): void {
    if (this.growing || this.workers.size >= this.size) return
    if (!this.handOver(() => this.spawn())) return
    this.growing = setTimeout(() => {
      this.growing = undefined
      this.grow()
    }, GROWTH_MS)
  }

  private trim(): void {
    for (const spare of this.idle.slice(0, -1)) this.discard(spare)
  }

  private handOver(provide: () => Worker): boolean {
    const [first] = this.waiting
    if (!first) return false
    first(provide())
    return this.waiting.delete(first)
  }

  private spawn(): Worker {
    const worker = new Worker(createRequire(import.meta.url).resolve('#worker'), {
      workerData: this.limits,
      // The thread needs neither this process's secrets nor its flags, some of which a worker refuses.
      env: {},
      execArgv: [],
      resourceLimits: { stackSizeMb: STACK_MB, maxOldGenerationSizeMb: this.limits.memoryMb * 4 },
    })
    this.workers.add(worker)
    const discard = (): void => this.discard(worker)
    return worker.on('error', discard).on('exit', discard)
  }
}

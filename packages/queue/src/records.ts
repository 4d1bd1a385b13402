import type { Link } from './link.ts'
import type { Reply, Request } from './protocol.ts'
import { runScript } from './scripts.ts'

const HOUR_MS = 3_600_000
/** How long a result waits for a host that has gone away. */
const KEEP_MS = { call: HOUR_MS / 6, job: 7 * 24 * HOUR_MS }
/** A call that kills its worker must not go on to kill them all. */
const MAX_STARTS = 3
const MAX_REMEMBERED = 10_000

export type State = 'waiting' | 'running' | 'lost' | 'ended' | 'gone'

export type Claim =
  | [verdict: 'yours', request: string]
  | [verdict: 'lost', worker: string]
  | [verdict: 'over' | 'running' | 'late', nothing?: undefined]

export interface Terms {
  timeoutMs: number
  idempotent?: boolean
  /** What a host needs in order to take up a job again. */
  job?: object
}

/**
 * Each call has a record, which expires by itself; BullMQ carries only its id. BullMQ delivers at least once, and
 * it is the claim on the record that makes this at most once. The first reply to be stored is the call's outcome.
 */
export class Records {
  private readonly repairs = new Map<string, () => Promise<unknown>>()

  constructor(private readonly link: Link) {
    link.on('up', () => {
      for (const repair of this.repairs.values()) link.attempt(repair())
    })
  }

  open(id: string, request: Request, { timeoutMs, idempotent, job }: Terms): Promise<void> {
    const terms = [Math.ceil(timeoutMs), job ? KEEP_MS.job : KEEP_MS.call, idempotent ? MAX_STARTS : 1]
    const stored = job ? [JSON.stringify(job)] : []
    return runScript(this.link, 'open', id, JSON.stringify(request), request.channel, ...terms, ...stored)
  }

  async claim(id: string, token: string, mayRepeat: boolean): Promise<Claim> {
    const { link } = this
    const claim = await link.insist(() => runScript<Claim>(link, 'claim', id, link.id, token, String(mayRepeat)))
    if (claim[0] === 'yours') this.remember(id, () => runScript(link, 'reclaim', id, link.id))
    return claim
  }

  /** Stores the outcome unless there is one, and stops whoever else runs the call. `ifLost` takes its place later. */
  async finish(id: string, reply: Reply, ifLost = reply): Promise<void> {
    const { link } = this
    const text = JSON.stringify(reply)
    await link.insist(() => runScript(link, 'finish', id, link.id, text))
    this.rememberOutcome(id, ifLost)
  }

  /** Deletes the record, so that the call stops or never starts. Resolves to whether it was still waiting. */
  async forget(id: string): Promise<boolean> {
    const forget = (): Promise<number> => runScript(this.link, 'forget', id)
    this.remember(id, forget)
    return (await forget()) === 1
  }

  async states(ids: string[]): Promise<State[]> {
    return ids.length ? runScript(this.link, 'states', ids) : []
  }

  async read<T>(id: string, field: 'reply' | 'job'): Promise<T | undefined> {
    const text = await this.link.redis.hget(this.link.key(`call:${id}`), field)
    return text ? JSON.parse(text) : undefined
  }

  private rememberOutcome(id: string, reply: Reply): void {
    this.remember(id, () => runScript(this.link, 'finish', id, this.link.id, JSON.stringify(reply)))
  }

  /** A Redis that crashes may forget its last writes. They are made again before workers take new calls. */
  private remember(id: string, repair: () => Promise<unknown>): void {
    const { repairs } = this
    repairs.set(id, repair)
    if (repairs.size > MAX_REMEMBERED) repairs.delete(repairs.keys().next().value as string)
  }
}

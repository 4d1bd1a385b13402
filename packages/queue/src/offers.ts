// Which workers there are, and what they offer.
import { type Link, repeat } from './link.ts'
import { type Offer, PROTOCOL, type ToolSpec } from './protocol.ts'
import { runScript } from './scripts.ts'

/** A worker's side. Its offer lapses unless it is renewed within `leaseMs`. */
export class Advert {
  private tools = '[]'
  private revision = 0
  private madeAt = 0
  private readonly key: string

  constructor(
    private readonly link: Link,
    private readonly leaseMs: number,
  ) {
    this.key = link.key(`worker:${link.id}`)
    repeat(link, async () => (await link.redis.pexpire(this.key, leaseMs)) || this.publish())
  }

  /** Returns whether that is a change. */
  offer(specs: ToolSpec[]): boolean {
    const tools = JSON.stringify(specs)
    if (tools === this.tools) return false
    Object.assign(this, { tools, revision: this.revision + 1, madeAt: Date.now() })
    if (this.link.isUp) this.link.attempt(this.publish())
    return true
  }

  async publish(): Promise<void> {
    const { link, key, revision, madeAt } = this
    const offer: Offer = { protocol: PROTOCOL, worker: link.id, madeAt, tools: JSON.parse(this.tools) }
    await Promise.all([
      link.redis.hset(key, { revision, offer: JSON.stringify(offer) }),
      link.redis.pexpire(key, this.leaseMs),
      link.redis.sadd(link.key('workers'), link.id),
    ])
  }

  close(): void {
    const { link } = this
    link.attempt(Promise.all([link.redis.del(this.key), link.redis.srem(link.key('workers'), link.id)]))
  }
}

/** The offers of the living workers, oldest first, unless they are still those of the edition `known`. */
export async function readOffers(link: Link, known: string): Promise<{ edition: string; offers: Offer[] } | undefined> {
  const [edition = '', ...texts] = await runScript<string[]>(link, 'offers', known)
  if (edition === known) return undefined
  const offers = texts.map((text): Offer => JSON.parse(text)).sort((a, b) => a.madeAt - b.madeAt)
  for (const { worker, protocol } of offers) {
    if (protocol !== PROTOCOL) link.logger.warn('worker %s runs another release, and is not used. Update both.', worker)
  }
  return { edition, offers: offers.filter(({ protocol }) => protocol === PROTOCOL) }
}

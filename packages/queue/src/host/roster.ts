import { isDeepStrictEqual } from 'node:util'
import type { Context } from '@deepseek-ai/cordis'
import { messageOf, type ToolDefinition } from '@x/dsh-tools'
import type { Settings } from '../config.ts'
import { type Link, repeat } from '../link.ts'
import { readOffers } from '../offers.ts'
import type { Offer, ToolSpec } from '../protocol.ts'

interface Listing {
  spec: ToolSpec
  /** The workers that offer it just as `spec` says. */
  workers: string[]
  tool?: ToolDefinition
  unregister?(): void
  isShadowed?: boolean
}

/** Keeps the workers' tools registered for as long as some worker offers them. */
export class Roster {
  private readonly listings = new Map<string, Listing>()
  private readonly missedSince = new Map<string, number>()
  private edition = ''
  private isChanging = false
  private isClosed = false

  constructor(
    private readonly ctx: Context,
    private readonly link: Link,
    private readonly settings: Settings,
    private readonly toolFor: (spec: ToolSpec) => ToolDefinition,
  ) {
    repeat(link, () => this.refresh())
    link.on('up', () => this.missedSince.clear())
    ctx.on('tools/change', () => void (this.isChanging || this.noteShadows()))
    ctx.effect(() => () => {
      this.isClosed = true
    })
  }

  workersOf(tool: string): readonly string[] {
    return this.listings.get(tool)?.workers ?? []
  }

  /** Whether a tool has been without workers for the whole grace, counted from when that was first asked. */
  isDeserted(tool: string): boolean {
    if (this.listings.has(tool)) return false
    const since = this.missedSince.get(tool) ?? performance.now()
    this.missedSince.set(tool, since)
    return !this.link.regrouping && performance.now() - since >= this.settings.graceMs
  }

  async refresh(): Promise<void> {
    const news = await readOffers(this.link, this.edition)
    if (!news || this.link.regrouping || this.isClosed) return
    this.edition = news.edition
    const wanted = this.gather(news.offers)
    this.isChanging = true
    for (const [name, listing] of this.listings) {
      const { spec, workers = [] } = wanted.get(name) ?? {}
      listing.workers = workers
      if (isDeepStrictEqual(spec, listing.spec)) continue
      this.listings.delete(name)
      listing.unregister?.()
    }
    for (const [name, listing] of wanted) if (!this.listings.has(name)) this.register(listing)
    this.isChanging = false
    this.noteShadows()
  }

  /** Where workers differ over a tool, as they do during a deployment, the newest offer counts. */
  private gather(offers: Offer[]): Map<string, Listing> {
    const { tools: accepted } = this.settings
    const wanted = new Map<string, Listing>()
    for (const { worker, tools } of offers) {
      for (const spec of tools.filter(({ name }) => !accepted.length || accepted.includes(name))) {
        const earlier = wanted.get(spec.name)
        if (earlier && isDeepStrictEqual(earlier.spec, spec)) earlier.workers.push(worker)
        else wanted.set(spec.name, { spec, workers: [worker] })
      }
    }
    return wanted
  }

  private register(listing: Listing): void {
    const { name } = listing.spec
    this.listings.set(name, listing)
    this.missedSince.delete(name)
    if (listing.spec.isPersonal && !this.settings.visibleTo) {
      this.link.logger.warn('%s has visibleTo on its worker, so no list here shows it. Set config.visibleTo.', name)
    }
    try {
      listing.tool = this.toolFor(listing.spec)
      listing.unregister = this.ctx.tools.register(listing.tool, { fallback: true })
    } catch (error) {
      this.link.logger.warn('%s, from worker %s, cannot be used: %s', name, listing.workers[0], messageOf(error))
    }
  }

  private noteShadows(): void {
    const { tools } = this.ctx
    for (const [name, listing] of this.listings) {
      const own = tools.entry(name)
      const isShadowed = own !== undefined && own.tool !== listing.tool
      if (isShadowed && !listing.isShadowed) {
        this.link.logger.warn("a worker offers %s, but this host's own, from %s, is used", name, own.plugin)
      }
      listing.isShadowed = isShadowed
    }
  }
}

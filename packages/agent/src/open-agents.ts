import type { Agent } from './agent.ts'

/** A small program may make an agent, let go of it, and look it up later. */
const ALWAYS_KEPT = 100

/**
 * The agents that have not been disposed of. A server that makes one for each request may never dispose of any, so
 * all but the newest are held weakly, and the scope of one that nothing refers to is removed.
 */
export class OpenAgents {
  private readonly bySession = new Map<string, Set<WeakRef<Agent>>>()
  private readonly newest = new Set<Agent>()
  private readonly dropped = new FinalizationRegistry<() => unknown>((removeScope) => removeScope())

  constructor(private readonly onClosed: (agent: Agent) => void) {}

  /** Gives the function that ends the agent's turns, which is also called when its scope goes. */
  add(agent: Agent, removeScope: () => Promise<void>): () => Promise<void> {
    const { id, ctx } = agent
    const ref = new WeakRef(agent)
    this.bySession.set(id, (this.bySession.get(id) ?? new Set()).add(ref))
    const [oldest] = this.newest.add(agent)
    if (oldest && this.newest.size > ALWAYS_KEPT) this.newest.delete(oldest)
    this.dropped.register(agent, removeScope, ref)
    // The scope keeps this function, so it must not name the agent.
    const close = (): Promise<void> => this.close(id, ref)
    ctx.effect(() => close)
    return close
  }

  /** One session's agents, or all, oldest first. */
  list(session?: string): Agent[] {
    const groups = session === undefined ? [...this.bySession.values()] : [this.bySession.get(session) ?? []]
    return groups.flatMap((refs) => [...refs].flatMap((ref) => ref.deref() ?? []))
  }

  private async close(session: string, ref: WeakRef<Agent>): Promise<void> {
    const agent = ref.deref()
    const refs = this.bySession.get(session)
    if (!refs?.delete(ref)) return agent?.whenIdle()
    if (!refs.size) this.bySession.delete(session)
    if (!agent) return
    this.newest.delete(agent)
    this.dropped.unregister(ref)
    await agent.retire()
    this.onClosed(agent)
  }
}

import { messageOf, type ToolDefinition } from '@x/dsh-tools'
import { toDefinition } from '@x/dsh-tools/internal'
import type { ToolService } from '../service.ts'
import type { RemoteConfig } from './config.ts'

/** A tool, less what its source's configuration decides. */
export type RemoteTool = Omit<ToolDefinition<never>, 'name' | 'timeoutMs' | 'needsApproval'>

export interface RemoteSource<Listed> {
  /** Each tool is registered as `name__tool`. */
  name: string
  config: RemoteConfig
  /** Why a tool that is not trusted needs approval. */
  ask: ToolDefinition['needsApproval']
  /** A source's claims that a tool is harmless should count only where `isTrusted`. */
  define(listed: Listed, isTrusted: boolean): RemoteTool
  warn(text: string): void
}

/** One source's tools, as they are registered here. A local tool of the same name wins. */
export class RemoteTools<Listed extends { name: string }> {
  private readonly registered = new Map<string, { text: string; dispose?: () => void }>()

  constructor(
    private readonly service: ToolService,
    private readonly source: RemoteSource<Listed>,
  ) {}

  /** Makes the registrations match a fresh listing of plain JSON. A tool that cannot be defined is skipped alone. */
  update(listed: readonly Listed[]): void {
    const tools = new Map(listed.map((tool) => [tool.name, tool]))
    for (const [name, { dispose }] of this.registered) {
      if (tools.has(name)) continue
      dispose?.()
      this.registered.delete(name)
    }
    for (const [name, tool] of tools) {
      try {
        const text = JSON.stringify(tool)
        const earlier = this.registered.get(name)
        if (earlier?.text === text) continue
        earlier?.dispose?.()
        this.registered.set(name, { text })
        this.registered.set(name, { text, dispose: this.service.register(this.define(tool), { fallback: true }) })
      } catch (error) {
        this.source.warn(`skipped ${JSON.stringify(name)}: ${messageOf(error)}`)
      }
    }
  }

  private define(tool: Listed): ToolDefinition {
    const { name, config, ask } = this.source
    const { trust = false, timeoutMs } = config
    const isTrusted = Array.isArray(trust) ? trust.includes(tool.name) : trust
    const { output, ...own } = this.source.define(tool, isTrusted)
    const options = { ...own, name: `${name}__${tool.name}`, timeoutMs, needsApproval: !isTrusted && ask }
    try {
      // By the time of its result the tool has run, and a failure would have the model run it again.
      return toDefinition({ ...options, output: { ...output, enforce: false } })
    } catch (error) {
      const plain = toDefinition({ ...options, output: { ...output, schema: undefined } })
      this.source.warn(`ignored an output schema: ${messageOf(error)}`)
      return plain
    }
  }
}

import type { Context } from '@deepseek-ai/cordis'
import type { Tool } from '@modelcontextprotocol/server'
import type { ToolDefinition, User } from '@x/dsh-tools'
import type {} from '@x/tool-service'
import type { Client } from './client.ts'
import { describe, listedName } from './listing.ts'

const SETTLE_MS = 25

/** The tools that clients may reach, directly or through a program or `call_tool`. */
export class Catalog {
  /** Hears once of a burst of changes, such as a plugin's reload. */
  onChange: (() => void) | undefined
  private scope: { tools: Context['tools']; dispose(): void }
  private timer: NodeJS.Timeout | undefined
  private isServiceInDoubt = false
  private readonly watchers: (() => void)[]

  constructor(private readonly ctx: Context) {
    this.scope = withoutAgentTools(ctx)
    const noteChange = (): void => {
      this.timer ??= setTimeout(() => {
        this.timer = undefined
        this.onChange?.()
      }, SETTLE_MS)
    }
    const doubtService = (): void => {
      this.isServiceInDoubt = true
    }
    this.watchers = [ctx.on('tools/change', noteChange), ctx.on('internal/service', doubtService, { global: true })]
  }

  /** The same object until the tool service is reloaded, as a change of mode does. Looking it up is slow. */
  get tools(): Context['tools'] {
    if (!this.isServiceInDoubt) return this.scope.tools
    const service = this.ctx.get('tools')
    if (!service) throw new Error('The tool service is not running. Try again, or see the log of the server.')
    if (service.settings !== this.scope.tools.settings) {
      this.scope.dispose()
      this.scope = withoutAgentTools(this.ctx)
    }
    this.isServiceInDoubt = false
    return this.scope.tools
  }

  /** Leaves room around the largest arguments that a call may have. */
  get maxMessageBytes(): number {
    return 2 * this.tools.settings.maxArgumentBytes + 2 ** 20
  }

  /** What the configured mode offers this client's user, as MCP tools. */
  list(client: Client): Tool[] {
    const { tools } = this
    return tools.offered(client).map((offer) => describe(offer, tools.get(offer.name, client), client))
  }

  /** The tool of that name, or the one that is listed under it. */
  find(name: string, user: User | undefined, tools = this.tools): ToolDefinition | undefined {
    return tools.get(name, { user }) ?? tools.list({ user }).find((tool) => listedName(tool.name) === name)
  }

  close(): void {
    for (const stop of this.watchers) stop()
    clearTimeout(this.timer)
    this.scope.dispose()
  }
}

function withoutAgentTools(ctx: Context): Catalog['scope'] {
  const { tools } = ctx.isolate('tools')
  return { tools, dispose: tools.restrict({ hide: ({ agentOnly }) => agentOnly === true }) }
}

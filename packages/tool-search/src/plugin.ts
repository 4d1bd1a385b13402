import type { Context } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import type { ToolDefinition, ToolSchema } from '@x/dsh-tools'
import { CALL_TOOL, callTool } from './call-tool.ts'
import { SEARCH_TOOLS, searchTool } from './search-tools.ts'

export interface ToolSearchConfig {
  /** The names of tools that the model is always offered, beside the two that find and call the rest. */
  alwaysVisible?: string[]
}

const Config: Schema<ToolSearchConfig> = Schema.object({ alwaysVisible: Schema.array(Schema.string()).default([]) })

/**
 * Registers `search_tools` and `call_tool`, and implements the mode `search`.
 *
 * @example
 * const tools = await createTools({ mode: 'search' })
 * await tools.ctx.plugin(ToolSearch, { alwaysVisible: ['file_count'] })
 */
export const ToolSearch = {
  name: 'tool-search',
  inject: ['tools'],
  Config,
  apply({ tools }: Context, { alwaysVisible = [] }: ToolSearchConfig): void {
    tools.register(searchTool())
    tools.register(callTool)

    const shown = new Set([SEARCH_TOOLS, CALL_TOOL, ...alwaysVisible])
    const offer = (visible: readonly ToolDefinition[]): readonly ToolSchema[] => {
      const offered = visible.filter(({ name }) => shown.has(name))
      const isUsable = [SEARCH_TOOLS, CALL_TOOL].every((own) => offered.some(({ name }) => name === own))
      // Where an allow or deny list hides either of the two, the model still gets the tools that the list admits.
      return isUsable ? offered : visible
    }
    const offers = new WeakMap<object, readonly ToolSchema[]>()
    tools.present('search', (visible) => {
      if (!offers.has(visible)) offers.set(visible, offer(visible))
      return offers.get(visible) as readonly ToolSchema[]
    })
  },
}

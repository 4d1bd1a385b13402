import type { Context } from '@deepseek-ai/cordis'
import type {} from '@x/agent'

const MAX_LENGTH = 10_000

/** Gives a server's instructions to each agent that has one of its tools. */
export function passOnInstructions(ctx: Context, server: string, read: () => string | undefined): void {
  ctx.inject(['systemPrompt'], ({ systemPrompt }) => {
    systemPrompt.section({
      name: `mcp:${server}`,
      text({ agent }) {
        const instructions = read()?.trim().slice(0, MAX_LENGTH).toWellFormed()
        if (!instructions || !agent.ctx.tools.list(agent).some(({ name }) => name.startsWith(`${server}__`))) return
        return `The MCP server "${server}" says this of its tools, which are named ${server}__*:\n${instructions}`
      },
    })
  })
}

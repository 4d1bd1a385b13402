// Stands for `@deepseek-ai/dsh-scope`.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@x/agent'
import { appliesIn } from '@x/tool-service/internal'

/** The agent whose scope a context lies in. Of nested agents, the innermost was made last. */
export function scopeOf(ctx: Context): Agent | undefined {
  return ctx
    .get('agents')
    ?.list()
    .findLast((agent) => appliesIn(agent.ctx, ctx))
}

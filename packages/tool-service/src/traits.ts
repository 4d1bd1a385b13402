// The options of a tool that may be functions of the arguments are called here, and nowhere else.
import type { Awaitable, ToolContext, ToolDefinition } from '@x/dsh-tools'
import { atOnce, isThenable } from '@x/dsh-tools/internal'
import type { Traits } from './execution.ts'

type Who = Pick<ToolContext, 'agent' | 'user'>

/** The traits that hold whatever the arguments are. For a function, that is the cautious answer. */
export function fixedTraits({ needsApproval = false, ...tool }: Partial<ToolDefinition>): Traits {
  return Object.freeze({
    needsApproval: typeof needsApproval === 'function' ? { always: true } : needsApproval,
    isConcurrencySafe: tool.isConcurrencySafe === true,
    background: tool.background === true,
    polling: tool.polling === true,
  })
}

export const hasPerCallTraits = ({ needsApproval, isConcurrencySafe, background, polling }: ToolDefinition): boolean =>
  [needsApproval, isConcurrencySafe, background, polling].some((trait) => typeof trait === 'function')

/** One yes-or-no trait, for the arguments that the body would get. */
export function judgeTrait(
  tool: ToolDefinition,
  name: Exclude<keyof Traits, 'needsApproval'>,
  args: unknown,
  who: Who,
): boolean {
  const trait = tool[name]
  return (typeof trait === 'function' ? atOnce(trait(args, who)) : trait) === true
}

export function judgeTraits(tool: ToolDefinition, args: unknown, who: Who): Awaitable<Traits> {
  const withApproval = (needsApproval: Traits['needsApproval'] | undefined): Traits => ({
    needsApproval: needsApproval || false,
    isConcurrencySafe: judgeTrait(tool, 'isConcurrencySafe', args, who),
    background: judgeTrait(tool, 'background', args, who),
    polling: judgeTrait(tool, 'polling', args, who),
  })
  const need = typeof tool.needsApproval === 'function' ? tool.needsApproval(args, who) : tool.needsApproval
  return isThenable(need) ? Promise.resolve(need).then(withApproval) : withApproval(need)
}

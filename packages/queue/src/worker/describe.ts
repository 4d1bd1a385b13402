// What a host is told of a tool, since its functions cannot cross.
import { ArgumentValidator, type Awaitable, type JsonObject, type ToolDefinition } from '@x/dsh-tools'
import { type Assessment, LONGEST_MS, type ToolSpec, type Traits } from '../protocol.ts'

export function specOf(tool: ToolDefinition): ToolSpec {
  const { name, description, parameters, title, timeoutMs, idempotent, readOnly } = tool
  const { needsApproval, isConcurrencySafe, background, presentCall } = tool
  const isDecidedPerCall = [needsApproval, isConcurrencySafe, background, presentCall].some(isFunction)
  return {
    name,
    description,
    parameters,
    title,
    idempotent,
    readOnly,
    timeoutMs: timeoutMs && Math.min(timeoutMs, LONGEST_MS),
    outputSchema: tool.output?.schema,
    polling: Boolean(tool.polling),
    traits: {
      needsApproval: typeof needsApproval === 'function' ? { always: true } : needsApproval,
      isConcurrencySafe: isConcurrencySafe === true,
      background: Boolean(background),
    },
    consult: tool.parse ? 'arguments' : isDecidedPerCall ? 'traits' : undefined,
  }
}

const validators = new WeakMap<ToolDefinition, ArgumentValidator>()

/** Runs the tool's schema and traits on some arguments, but not its body. */
export async function assess(tool: ToolDefinition, given: JsonObject): Promise<Assessment> {
  const validator = validators.get(tool) ?? new ArgumentValidator(tool)
  validators.set(tool, validator)
  const verdict = await validator.judge(given)
  if (!verdict.args) return verdict
  const { args, input } = verdict
  const safe = specOf(tool).traits
  const decide = async <Key extends keyof Traits>(key: Key, trait: unknown): Promise<Traits[Key]> => {
    try {
      return isFunction(trait) ? ((await trait(input, { agent: undefined })) as Traits[Key]) : safe[key]
    } catch {
      // The worker's pipeline meets the same throw, and reports it as it does for any call.
      return safe[key]
    }
  }
  const traits = {
    needsApproval: await decide('needsApproval', tool.needsApproval),
    isConcurrencySafe: await decide('isConcurrencySafe', tool.isConcurrencySafe),
    background: await decide('background', tool.background),
    card: await decide('card', tool.presentCall),
  }
  return { args, traits }
}

const isFunction = (value: unknown): value is (...args: unknown[]) => Awaitable<unknown> => typeof value === 'function'

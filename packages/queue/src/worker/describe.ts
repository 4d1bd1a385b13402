// What a host is told of a tool, since its functions cannot cross.
import { ArgumentValidator, type JsonObject, messageOf, type ToolDefinition, ToolError, type User } from '@x/dsh-tools'
import { atOnce, jsonFormOf } from '@x/dsh-tools/internal'
import { fixedTraits, hasPerCallTraits, judgeTraits } from '@x/tool-service/internal'
import { LONGEST_MS, type ToolSpec, type WorkersView } from '../protocol.ts'

export function specOf(tool: ToolDefinition): ToolSpec {
  const { name, description, parameters, title, timeoutMs, idempotent, readOnly, examples } = tool
  return {
    name,
    description,
    parameters,
    title,
    idempotent,
    readOnly,
    examples,
    timeoutMs: timeoutMs && Math.min(timeoutMs, LONGEST_MS),
    outputSchema: tool.output?.schema,
    isPersonal: tool.visibleTo !== undefined,
    traits: { ...fixedTraits(tool), background: Boolean(tool.background) },
    consult: tool.parse
      ? 'arguments'
      : hasPerCallTraits(tool) || tool.presentCall || tool.visibleTo
        ? 'traits'
        : undefined,
  }
}

const validators = new WeakMap<ToolDefinition, ArgumentValidator>()

/** Runs the tool's schema and traits on some input, but not its body. */
export async function assess(tool: ToolDefinition, given: JsonObject, user: User | undefined): Promise<WorkersView> {
  const validator = validators.get(tool) ?? new ArgumentValidator(tool)
  validators.set(tool, validator)
  try {
    if (tool.visibleTo && !atOnce(tool.visibleTo(user)))
      throw new ToolError('UNKNOWN_TOOL', `Unknown tool "${tool.name}".`)
    const { args, input } = await validator.check(given, false)
    // The worker's pipeline meets the same throw, and reports it as it does for any call.
    const attempt = <T>(judge: () => T): Promise<Awaited<T> | undefined> =>
      Promise.resolve()
        .then(judge)
        .catch(() => undefined) as Promise<Awaited<T> | undefined>
    return {
      input: args,
      arguments: jsonFormOf(input, args),
      traits: (await attempt(() => judgeTraits(tool, input, { agent: undefined, user }))) ?? specOf(tool).traits,
      card: await attempt(() => tool.presentCall?.(input)),
    }
  } catch (error) {
    return { refusal: { code: error instanceof ToolError ? error.code : 'TOOL_FAILED', message: messageOf(error) } }
  }
}

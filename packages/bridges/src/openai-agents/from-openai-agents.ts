import { Agent, type FunctionTool, RunContext, type Tool, type ToolGuardrailFunctionOutput } from '@openai/agents'
import {
  type ContentBlock,
  DefinitionError,
  reply,
  type ToolContext,
  type ToolDefinition,
  ToolError,
} from '@x/dsh-tools'
import { isRecord, toDefinition } from '@x/dsh-tools/internal'
import { unparsedArguments } from '@x/tool-service/internal'
import { describedBy, fileBlock, type ImportedTool } from '../imported.ts'
import { contextFor, type ImportOptions } from '../options.ts'
import { type Parser, parserOf } from './parser.ts'

type Call = Pick<ToolContext, 'user' | 'agent'> & { callId?: string }

/** By default the framework catches what a tool throws and returns this, with no other sign of the failure. */
const CAUGHT = 'An error occurred while running the tool.'

/**
 * OpenAI Agents function tools, ready to register. Their guardrails, `isEnabled` and `needsApproval` still apply.
 *
 * @example for (const tool of fromOpenAIAgents([weather])) tools.register(tool)
 */
export function fromOpenAIAgents<Context>(
  tools: readonly Tool<Context>[],
  options: ImportOptions = {},
): ImportedTool[] {
  if (!Array.isArray(tools)) throw new DefinitionError('fromOpenAIAgents() takes a list: fromOpenAIAgents([weather]).')
  return tools.map((tool) => {
    if (tool?.type === 'function') return definitionOf(tool, options)
    throw new DefinitionError(`Tool "${tool?.name}" is not a function tool, so only OpenAI Agents can run it.`)
  })
}

function definitionOf(tool: FunctionTool, options: ImportOptions): ToolDefinition {
  const { name, description, parameters, outputSchema, timeoutMs } = tool
  const runFor = (call: Call): RunContext => new RunContext(contextFor(call, options))
  const parser = parserOf(tool)
  return toDefinition({
    name,
    description,
    parameters: parser?.schema ?? parameters,
    timeoutMs,
    output: describedBy(outputSchema),
    needsApproval: (args: never, call: Call) => tool.needsApproval(runFor(call), args, call.callId),
    async execute(args: unknown, ctx: ToolContext) {
      const output = await invoke(tool, parser, runFor(ctx), args, ctx)
      if (typeof output === 'string' && output.startsWith(CAUGHT)) throw new ToolError('TOOL_FAILED', output)
      const content = outputSchema ? undefined : contentOf(output)
      // The value of a picture is its block, since bytes are not JSON.
      return content ? reply({ value: content, content }) : output
    },
  })
}

/** The framework's runner does these steps, and not the tool's own `invoke`. */
async function invoke(
  tool: FunctionTool,
  parser: Parser | undefined,
  context: RunContext,
  args: unknown,
  ctx: ToolContext,
): Promise<unknown> {
  const { name, inputGuardrails = [], outputGuardrails = [] } = tool
  const agent = new Agent({ name: ctx.agent?.id ?? 'agent' })
  if (!(await tool.isEnabled(context, agent))) throw new ToolError('DENIED', `${name} was denied: it is not enabled.`)
  // Guardrails are written for the arguments as a model sends them.
  const json = JSON.stringify(parser ? unparsedArguments(ctx) : args)
  const toolCall = { type: 'function_call', callId: ctx.callId, name, arguments: json } as const
  for (const guardrail of inputGuardrails) {
    obey(await guardrail.run({ context, agent, toolCall }), `${name} was denied`, guardrail.name)
  }
  const details = { toolCall, signal: ctx.signal }
  parser?.supply(details, json, args)
  const output = await tool.invoke(context, json, details)
  for (const guardrail of outputGuardrails) {
    const lead = `${name} did run, but its result cannot be given`
    obey(await guardrail.run({ context, agent, toolCall, output }), lead, guardrail.name)
  }
  return output
}

function obey({ behavior }: ToolGuardrailFunctionOutput, lead: string, guardrail: string): void {
  if (!behavior || behavior.type === 'allow') return
  const why = behavior.type === 'rejectContent' ? behavior.message : `the guardrail "${guardrail}" tripped.`
  throw new ToolError('DENIED', `${lead}: ${why}`)
}

/** The blocks for an output made of the framework's text, image and file parts. Nothing for any other value. */
function contentOf(output: unknown): ContentBlock[] | undefined {
  const blocks = [output].flat().map((part): ContentBlock | undefined => {
    if (!isRecord(part)) return undefined
    if (part.type === 'text' && typeof part.text === 'string') return { type: 'text', text: part.text }
    const source = part.type === 'image' ? (part.image ?? part.data) : part.type === 'file' && part.file
    if (!source) return undefined
    const inner = source as { data?: unknown; url?: string; mediaType?: string }
    return fileBlock(inner.data ?? inner.url ?? source, inner.mediaType ?? (part.mediaType as string | undefined))
  })
  return blocks.length && blocks.every((block) => block !== undefined) ? blocks : undefined
}

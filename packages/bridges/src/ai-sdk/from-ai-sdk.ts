import { randomUUID } from 'node:crypto'
import {
  type Awaitable,
  type ContentBlock,
  DefinitionError,
  messageOf,
  type Parsed,
  type Progress,
  reply,
  type ToolContext,
  type ToolDefinition,
  ToolError,
  textContent,
} from '@x/dsh-tools'
import { isRecord, isThenable, toDefinition } from '@x/dsh-tools/internal'
import { describedBy, fileBlock, type ImportedTool } from '../imported.ts'
import { contextFor, type ImportOptions } from '../options.ts'

type Call = Pick<ToolContext, 'user' | 'agent'> & Partial<Pick<ToolContext, 'callId' | 'signal'>>

/** What versions 6 and 7 have in common. */
interface SdkTool {
  title?: string
  description?: string | ((options: { context: unknown }) => string)
  inputSchema: object
  outputSchema?: object
  needsApproval?: boolean | ((input: unknown, options: object) => Awaitable<boolean>)
  execute?(input: unknown, options: object): unknown
  toModelOutput?(options: { toolCallId: string; input: unknown; output: unknown }): Awaitable<ModelOutput>
}

/** What the SDK's `jsonSchema()` and `zodSchema()` give. */
interface SdkSchema {
  jsonSchema: object
  validate?(value: unknown): Awaitable<{ success: boolean; value?: unknown; error?: unknown }>
}

type ModelOutput =
  | { type: 'text' | 'json' | 'error-text' | 'error-json'; value: unknown }
  | { type: 'execution-denied'; reason?: string }
  | { type: 'content'; value: { type: string; text?: string; data?: unknown; url?: string; mediaType?: string }[] }

/**
 * The tools of an AI SDK `ToolSet`, ready to register.
 *
 * @example for (const tool of fromAiSdk({ weather })) tools.register(tool)
 */
export function fromAiSdk(toolSet: Record<string, object>, options: ImportOptions = {}): ImportedTool[] {
  if (!isRecord(toolSet) || Object.values(toolSet).some((tool) => !isRecord(tool) || !('inputSchema' in tool))) {
    throw new DefinitionError('fromAiSdk() takes tools by name, each with an inputSchema: fromAiSdk({ weather }).')
  }
  return Object.entries(toolSet).map(([name, tool]) => definitionOf(name, tool as SdkTool, options))
}

function definitionOf(name: string, tool: SdkTool, options: ImportOptions): ToolDefinition {
  const { title, description = '', needsApproval } = tool
  if (!tool.execute) {
    throw new DefinitionError(`Tool "${name}" has no execute(): a browser or the provider runs it. Leave it out.`)
  }
  const optionsFor = (call: Call): object => {
    const context = contextFor(call, options)
    const toolCallId = call.callId ?? randomUUID()
    return { toolCallId, messages: [], abortSignal: call.signal, context, experimental_context: context }
  }
  const nobody = { user: undefined, agent: undefined }
  return toDefinition({
    name,
    title,
    description:
      typeof description === 'function' ? description({ context: contextFor(nobody, options) }) : description,
    ...readSchema(name, tool.inputSchema),
    output: describedBy(tool.outputSchema && readSchema(name, tool.outputSchema).parameters),
    needsApproval:
      typeof needsApproval === 'function'
        ? (input: unknown, call: Call) => needsApproval.call(tool, input, optionsFor(call))
        : needsApproval,
    async execute(input: unknown, ctx: ToolContext) {
      const returned = tool.execute?.(input, optionsFor(ctx))
      const output = await (isAsyncIterable(returned) ? lastOf(returned, ctx) : returned)
      if (!tool.toModelOutput) return output
      const shown = await tool.toModelOutput({ toolCallId: ctx.callId, input, output })
      return reply({ value: output, content: contentOf(shown) })
    },
  })
}

function readSchema(name: string, given: object): { parameters: object; parse?: ToolDefinition['parse'] } {
  if ('~standard' in given) return { parameters: given }
  if (typeof given === 'function') return readSchema(name, given())
  const { jsonSchema, validate } = given as SdkSchema
  if (!isRecord(jsonSchema) || isThenable(jsonSchema)) {
    throw new DefinitionError(
      `Tool "${name}": its schema must be from a library, or from jsonSchema() with no promise.`,
    )
  }
  const parse = async (args: unknown): Promise<Parsed> => {
    const { success, value, error } = (await validate?.(args)) ?? {}
    return success ? { value } : { violations: [messageOf(error)] }
  }
  // Without a type, a bare `{}` would read as our own map of no properties.
  return { parameters: Object.keys(jsonSchema).length ? jsonSchema : { type: 'object' }, parse: validate && parse }
}

const isAsyncIterable = (value: unknown): value is AsyncIterable<unknown> =>
  typeof value === 'object' && value !== null && Symbol.asyncIterator in value

/** A generator's last output is its value. Hooks must see that first, so it is progress only if more work follows. */
async function lastOf(outputs: AsyncIterable<unknown>, ctx: ToolContext): Promise<unknown> {
  let last: unknown
  let report: NodeJS.Immediate | undefined
  try {
    for await (const output of outputs) {
      ctx.signal.throwIfAborted()
      last = output
      clearImmediate(report)
      report = setImmediate(() => ctx.progress(progressOf(output)))
    }
    return last
  } finally {
    clearImmediate(report)
  }
}

function progressOf(output: unknown): Progress {
  const fields: Record<string, unknown> = isRecord(output) ? output : { message: output }
  const { message, text, status, state, current, total } = fields
  return {
    message: [message, text, status, state].find((each) => typeof each === 'string'),
    ...(typeof current === 'number' && typeof total === 'number' && { current, total }),
  }
}

function contentOf(output: ModelOutput): ContentBlock[] {
  if (output.type === 'execution-denied') throw new ToolError('DENIED', output.reason ?? 'The tool refused the call.')
  if (output.type === 'content') {
    return output.value.map(({ type, text = '', data, url, mediaType }) => {
      if (type === 'text') return { type, text }
      const source = data as { data?: unknown; url?: URL } | undefined
      return fileBlock(url ?? source?.url ?? source?.data ?? data, mediaType)
    })
  }
  const text = output.type.endsWith('json') ? JSON.stringify(output.value) : String(output.value)
  if (output.type.startsWith('error')) throw new ToolError('TOOL_FAILED', text)
  return textContent(text)
}

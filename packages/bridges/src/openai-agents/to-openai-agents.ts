import { randomUUID } from 'node:crypto'
import { type FunctionTool, type RunContext, tool } from '@openai/agents'
import { type ContentBlock, type ToolResult, textOf } from '@x/dsh-tools'
import type { ToolService } from '@x/tool-service'
import { contentOf, Exporter } from '../exporter.ts'
import type { HasYes } from '../held-call.ts'
import { type Offer, offersFor } from '../offer.ts'
import type { ExportOptions } from '../options.ts'

/**
 * The tools that this user may see, for an OpenAI Agents `Agent`. The model reads a result's content, and the run's
 * item for it has `{ value }` or `{ error }` as its `customData`.
 *
 * @example new Agent({ name: 'Support', tools: toOpenAIAgents(tools, { user }) })
 */
export function toOpenAIAgents<Context = unknown>(
  tools: ToolService,
  options: ExportOptions = {},
): FunctionTool<Context>[] {
  const exporter = new Exporter(tools, options)
  const offers = offersFor(tools, options)
  const exported = offers.map((offer) => toolOf<Context>(offer, exporter))
  // All or none, since a call that skipped being judged would overtake an earlier one.
  if (offers.some(({ toolName }) => exporter.mayAsk(toolName))) return exported
  return exported.map((each) => ({ ...each, needsApproval: NEVER }))
}

/** The framework knows its own fixed answer. With any other function, it pauses the run at a model's broken JSON. */
const NEVER = tool({
  name: 'never',
  description: '',
  parameters: { type: 'object', properties: {}, required: [], additionalProperties: false },
  execute() {},
}).needsApproval as () => Promise<boolean>

// A plain object, since the framework's `tool()` would rename the tool, and hide its errors from the model.
function toolOf<Context>(
  { name, toolName, description, parameters }: Offer,
  exporter: Exporter,
): FunctionTool<Context> {
  // The framework asks for `customData` in a step of its own, straight after the call.
  const results = new WeakMap<RunContext, Map<string, ToolResult>>()
  return {
    type: 'function',
    name,
    description,
    parameters: parameters as FunctionTool['parameters'],
    strict: false,
    isEnabled: async () => true,
    needsApproval: (run, input, callId = '') => exporter.needsApproval({ batch: run, toolName, callId, input }),
    async invoke(run, text, details) {
      const callId = details?.toolCall?.callId ?? randomUUID()
      const call = { batch: run, toolName, callId, input: parsed(text), signal: details?.signal }
      const result = await exporter.execute(call, yesIn(run, name, callId))
      results.set(run, (results.get(run) ?? new Map()).set(callId, result))
      return outputOf(contentOf(result))
    },
    customDataExtractor({ runContext, toolCall: { callId } }) {
      const result = results.get(runContext)?.get(callId)
      results.get(runContext)?.delete(callId)
      if (!result || (!result.isError && result.isValueWithheld)) return undefined
      return JSON.parse(JSON.stringify(result.isError ? { error: result.error } : { value: result.value }))
    },
  }
}

/** `alwaysApprove` says yes to any id at all. That does not answer an ask which must be put each time. */
function yesIn(run: RunContext, toolName: string, callId: string): HasYes {
  const isApproved = (id: string): boolean => run.isToolApproved({ toolName, callId: id }) === true
  return ({ always }) => isApproved(callId) && !(always && isApproved(randomUUID()))
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    // The pipeline tells the model where it is broken.
    return text
  }
}

function outputOf(content: readonly ContentBlock[]): unknown {
  if (!content.some(({ type }) => type === 'image')) return textOf(content)
  return content.map((block) =>
    block.type === 'image'
      ? { type: 'image', image: { data: block.data, mediaType: block.mediaType } }
      : { type: 'text', text: textOf([block]) },
  )
}

import { isDeepStrictEqual } from 'node:util'
import { type ContentBlock, type Json, type Progress, ToolError, type ToolResult, textOf } from '@x/dsh-tools'
import type { ToolService } from '@x/tool-service'
import type { ModelMessage, Tool } from 'ai'
import { contentOf, Exporter, type FrameworkCall } from '../exporter.ts'
import { type Offer, offersFor } from '../offer.ts'
import type { ExportOptions } from '../options.ts'

/** What the SDK records as a call's output. It is plain JSON, so it survives a trip through a browser. */
export interface ToolOutput {
  /** For your code. Absent while the call runs, and where a plugin has withheld it. */
  value?: Json
  /** What the model reads. */
  content: readonly ContentBlock[]
  /** Only in a preliminary output. */
  progress?: Progress
}

export interface AiSdkOptions extends ExportOptions {
  /** Sends progress as preliminary outputs. The SDK then sends each final output twice, first as a preliminary one. */
  streamProgress?: boolean
}

type Run = (onProgress?: (update: Progress) => void) => Promise<ToolResult>

interface CallOptions {
  toolCallId: string
  messages: ModelMessage[]
  abortSignal?: AbortSignal
}

/**
 * The tools that this user may see, as a `ToolSet` for AI SDK 6 or 7.
 *
 * @example streamText({ model, prompt, tools: toAiSdk(tools, { user }) })
 */
export function toAiSdk(tools: ToolService, options: AiSdkOptions = {}): Record<string, Tool<unknown, ToolOutput>> {
  const exporter = new Exporter(tools, options)
  const offers = offersFor(tools, options)
  return Object.fromEntries(offers.map((offer) => [offer.name, toolOf(offer, exporter, options)]))
}

function toolOf(
  { name, toolName, description, parameters }: Offer,
  exporter: Exporter,
  { streamProgress }: AiSdkOptions,
): Tool<unknown, ToolOutput> {
  const callOf = (input: unknown, { toolCallId, messages, abortSignal }: CallOptions): FrameworkCall => ({
    batch: messages ?? {},
    toolName,
    callId: toolCallId,
    input,
    signal: abortSignal,
  })
  let isVersion7 = false
  const tool = {
    description,
    // Given a Standard Schema, the SDK would close every object, and refuse the slips that the pipeline repairs.
    inputSchema: { [Symbol.for('vercel.ai.schema')]: true, jsonSchema: parameters, validate: undefined },
    // Version 6 asks again when it resumes, and takes a no to mean that the approval was forged.
    needsApproval: (input: unknown, options: CallOptions) =>
      isApproved(name, input, options) || exporter.needsApproval(callOf(input, options)),
    execute(input: unknown, options: CallOptions) {
      isVersion7 = 'context' in options
      const hasYes = (): boolean => isApproved(name, input, options)
      const run: Run = (onProgress) => exporter.execute(callOf(input, options), hasYes, onProgress)
      return streamProgress ? outputsOf(toolName, run) : run().then((result) => outputOf(toolName, result))
    },
    toModelOutput: ({ output }: { output: ToolOutput }) => modelOutputOf(output.content, isVersion7),
  }
  return tool as unknown as Tool<unknown, ToolOutput>
}

/** Whether the history ends with a yes to this very call. An earlier call may have had the same id. */
function isApproved(name: string, input: unknown, { toolCallId, messages }: CallOptions): boolean {
  const last = messages?.at(-1)
  if (last?.role !== 'tool' || !last.content.some(({ type }) => type === 'tool-approval-response')) return false
  if (last.content.some((part) => part.type === 'tool-result' && part.toolCallId === toolCallId)) return false
  const parts = messages.flatMap(({ role, content }) => (role === 'assistant' && Array.isArray(content) ? content : []))
  const call = parts.filter((part) => part.type === 'tool-call').findLast((part) => part.toolCallId === toolCallId)
  const request = parts
    .filter((part) => part.type === 'tool-approval-request')
    .findLast((part) => part.toolCallId === toolCallId)
  const response = last.content
    .filter((part) => part.type === 'tool-approval-response')
    .find((part) => part.approvalId === request?.approvalId)
  return response?.approved === true && call?.toolName === name && isDeepStrictEqual(call.input, input)
}

/** Progress, and then the result. Updates that come faster than the SDK reads them give way to the latest. */
async function* outputsOf(toolName: string, run: Run): AsyncGenerator<ToolOutput> {
  const latest: { progress?: Progress | undefined; result?: ToolResult } = {}
  let wake = (): void => {}
  const note = (news: typeof latest): void => {
    Object.assign(latest, news)
    wake()
  }
  void run((progress) => note({ progress })).then((result) => note({ result }))
  while (!latest.result) {
    const { progress } = latest
    latest.progress = undefined
    if (progress) yield { content: [], progress }
    else await new Promise<void>((resolve) => (wake = resolve))
  }
  yield outputOf(toolName, latest.result)
}

function outputOf(toolName: string, result: ToolResult): ToolOutput {
  const content = contentOf(result)
  if (!result.isError) return result.isValueWithheld ? { content } : { value: result.value, content }
  // The SDK marks the result as an error itself, and shows the model this message.
  const message = textOf(content).replace(/^Tool error: /, '')
  throw new ToolError(result.error.code, message, { ...result.error, tool: toolName })
}

/** Version 7 still takes the older spelling of an image, but logs a warning for each. */
function modelOutputOf(content: readonly ContentBlock[], isVersion7: boolean): object {
  if (!content.some(({ type }) => type === 'image')) return { type: 'text', value: textOf(content) }
  const value = content.map((block) => {
    if (block.type !== 'image') return { type: 'text', text: textOf([block]) }
    const { data, mediaType } = block
    return isVersion7
      ? { type: 'file', data: { type: 'data', data }, mediaType }
      : { type: 'image-data', data, mediaType }
  })
  return { type: 'content', value }
}

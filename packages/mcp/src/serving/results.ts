import { type CallToolResult, isSpecType, type Progress as McpProgress } from '@modelcontextprotocol/server'
import { type ContentBlock, type Json, type Progress, type ToolResult, textOf } from '@x/dsh-tools'

type McpBlock = CallToolResult['content'][number]

/** The value goes out only where a schema promises it: otherwise `content` is all that the tool meant to show. */
export function toCallResult(result: ToolResult, hasOutputSchema: boolean): CallToolResult {
  const added = result.additionalContexts?.flatMap(({ content }) => content) ?? []
  const content = [...result.content, ...added].map(toMcpBlock)
  if (result.isError) return { content, isError: true }
  if (hasOutputSchema && result.isValueWithheld) {
    const text = 'The tool did run, but its value is withheld, because a plugin edited its result to this:'
    return { content: [{ type: 'text', text }, ...content], isError: true }
  }
  return hasOutputSchema ? { content, structuredContent: wellFormed(result.value) } : { content }
}

function toMcpBlock(block: ContentBlock): McpBlock {
  if (block.type === 'text') return { type: 'text', text: block.text.toWellFormed() }
  const { mediaType, ...rest } = block as { mediaType?: string }
  const candidate = mediaType ? { ...rest, mimeType: mediaType } : rest
  return isSpecType.ContentBlock(candidate) ? (candidate as McpBlock) : { type: 'text', text: textOf([block]) }
}

/** Strict JSON parsers refuse a whole message over half a surrogate pair, which is always written as an escape. */
function wellFormed(value: Json): Json {
  const text = JSON.stringify(value)
  if (!text.includes('\\ud')) return value
  return JSON.parse(text.replace(/\\\\|\\ud[89a-f][\da-f]{2}/g, (found) => (found.length > 2 ? '\ufffd' : found)))
}

/** Converts one call's updates. MCP wants a number that rises every time, whether or not the tool counts. */
export function progressCounter(): (update: Progress) => McpProgress {
  let last = -1
  let isCounted = false
  return ({ message, textImage, current, total }) => {
    const count = Number.isFinite(current) ? (current as number) : undefined
    isCounted ||= count !== undefined
    last = count !== undefined && count > last ? count : last + (isCounted ? 1 / 1024 : 1)
    const text = [message, textImage].filter(Boolean).join('\n').toWellFormed()
    return { progress: last, total: Number.isFinite(total) ? total : undefined, message: text || undefined }
  }
}

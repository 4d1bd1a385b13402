import type { CallToolResult, Progress as McpProgress } from '@modelcontextprotocol/server'
import { type ContentBlock, type Json, type Progress, type ToolDefinition, type ToolResult, textOf } from '@x/dsh-tools'
import { isRecord } from '@x/dsh-tools/internal'
import type { Client } from './client.ts'
import { isWrapped, promisedSchema } from './listing.ts'

type McpBlock = CallToolResult['content'][number]

/** The value goes out only where the tool has a schema for it: otherwise `content` is all that it meant to show. */
export function toCallResult(result: ToolResult, tool: ToolDefinition | undefined, client: Client): CallToolResult {
  const added = result.additionalContexts?.flatMap(({ content }) => content) ?? []
  const content = [...result.content, ...added].map(toMcpBlock)
  if (result.isError) return { content, isError: true }
  const schema = promisedSchema(tool, client)
  if (!schema) {
    const isPassedOn = tool?.output?.schema && tool.output.enforce === false && !client.isModelHost
    return isPassedOn && isRecord(result.value) ? { content, structuredContent: wellFormed(result.value) } : { content }
  }
  if (result.isValueWithheld) {
    const text = 'The tool did run, but its value is withheld, because a plugin edited its result to this:'
    return { content: [{ type: 'text', text }, ...content], isError: true }
  }
  const value = wellFormed(result.value)
  return { content, structuredContent: isWrapped(schema, client) ? { result: value } : value }
}

export function toMcpBlock(block: ContentBlock): McpBlock {
  if (block.type === 'text') return { type: 'text', text: block.text.toWellFormed() }
  const { mediaType, providerData, ...rest } = block as { mediaType?: string; providerData?: unknown }
  const candidate = mediaType ? { ...rest, mimeType: mediaType } : rest
  return isMcpBlock(candidate) ? (candidate as McpBlock) : { type: 'text', text: textOf([block]) }
}

/** A client refuses a whole result over one block that it cannot read. */
function isMcpBlock({ type, data, mimeType, uri, name, resource }: Record<string, unknown>): boolean {
  if (type === 'image' || type === 'audio') return isText(mimeType) && isBase64(data)
  if (type === 'resource_link') return isText(uri) && isText(name)
  if (type !== 'resource' || !isRecord(resource)) return false
  return isText(resource.uri) && (isText(resource.text) || isBase64(resource.blob))
}

const isText = (value: unknown): value is string => typeof value === 'string'
const isBase64 = (value: unknown): boolean => isText(value) && /^[A-Za-z0-9+/\r\n]*={0,2}$/.test(value.trim())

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

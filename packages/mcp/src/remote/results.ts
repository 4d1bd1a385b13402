import { isUtf8 } from 'node:buffer'
import { isDeepStrictEqual } from 'node:util'
import type { CallToolResult } from '@modelcontextprotocol/client'
import { type ContentBlock, type Finished, reply, ToolError, textContent, textOf } from '@x/dsh-tools'
import { isRecord } from '@x/dsh-tools/internal'

const MAX_LEAVES_COMPARED = 200
const TEXT_TYPE = /^(text\/|application\/([\w.-]+\+)?(json|xml|yaml|javascript)\b)/i

/** A remote result. Its value is its structured content, or else its text, or else `{ content }` with all its blocks. */
export function toReply(result: Partial<CallToolResult>): Finished<unknown> {
  const blocks = [result.content ?? []].flat() as unknown[]
  const content = blocks.map(toBlock).filter((block) => block.type !== 'text' || block.text)
  const structured = result.structuredContent ?? undefined
  if (structured !== undefined && !isToldBy(textOf(content), structured)) content.push(...textContent(show(structured)))
  if (result.isError) throw new ToolError('TOOL_FAILED', textOf(content) || 'The server gave no reason.')
  const isText = blocks.every((block) => !isRecord(block) || block.type === 'text')
  const value = structured ?? (isText ? textOf(content) : { content: blocks })
  return reply({ value, content: value === '' ? 'The tool ran, and returned nothing.' : content })
}

/** For a value that a hook puts in place of the server's. */
export const render = (_args: unknown, value: unknown): string => (typeof value === 'string' ? value : show(value))

function toBlock(block: unknown): ContentBlock {
  const text = (text: string): ContentBlock => ({ type: 'text', text })
  if (!isRecord(block)) return text(typeof block === 'string' ? block : show(block))
  if (block.type === 'text') return text(typeof block.text === 'string' ? block.text : show(block.text ?? ''))
  const body = isRecord(block.resource) ? block.resource : block
  const { uri, mimeType } = body
  const data = binaryOf(body)
  if (data === undefined) {
    if (block.type === 'resource' && typeof body.text === 'string') return text(`[resource ${uri}]\n${body.text}`)
    return text(show(block))
  }
  const decoded = TEXT_TYPE.test(String(mimeType)) && asUtf8(data)
  if (decoded) return text(`[resource ${uri}]\n${decoded}`)
  if (/^image\//.test(String(mimeType))) {
    return { type: 'image', mediaType: String(mimeType), data: data.replace(/^data:[^,]*,/, '') }
  }
  return text(placeholder([block.type, uri, mimeType], data))
}

/** The base64 in an image, audio or resource block, wherever the server has put one. */
function binaryOf(holder: Record<string, unknown>): string | undefined {
  const isMedia = 'mimeType' in holder || holder.type === 'image' || holder.type === 'audio'
  const data = isMedia ? (holder.data ?? holder.blob) : 'uri' in holder && holder.blob
  return typeof data === 'string' && /^(data:[^,]*,)?[\w+/=\r\n-]*$/.test(data.slice(0, 1000)) ? data : undefined
}

function asUtf8(data: string): string | undefined {
  const bytes = Buffer.from(data.replace(/^data:[^,]*,/, ''), 'base64')
  return isUtf8(bytes) ? new TextDecoder().decode(bytes) : undefined
}

const placeholder = (labels: unknown[], data: string): string =>
  `[${labels.filter(Boolean).join(' ')}, ${Buffer.byteLength(data, 'base64')} bytes, not shown]`

/** JSON for a model, which can make nothing of base64. */
function show(value: unknown): string {
  return JSON.stringify(value, function (this: Record<string, unknown>, key, field: unknown) {
    if (typeof field !== 'string' || field.length < 200) return field
    const isBinary = key === 'data' || key === 'blob' ? binaryOf(this) === field : /^data:[^,]*;base64,/.test(field)
    return isBinary ? placeholder(['binary'], field) : field
  })
}

/** Whether the text already says what the structured content does. Often it is only a caption, such as "3 rows". */
function isToldBy(text: string, structured: unknown): boolean {
  if (!text.trim()) return false
  try {
    if (isDeepStrictEqual(JSON.parse(text), structured)) return true
  } catch {
    // Then it is prose.
  }
  let left = MAX_LEAVES_COMPARED
  const isTold = (part: unknown): boolean => {
    if (left <= 0 || part === null || (isRecord(part) && binaryOf(part) !== undefined)) return true
    if (typeof part === 'object') return Object.values(part as object).every(isTold)
    left--
    return text.includes(String(part))
  }
  return isTold(structured)
}

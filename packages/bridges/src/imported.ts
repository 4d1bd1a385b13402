import { type ContentBlock, defineTool, type ToolDefinition } from '@x/dsh-tools'

/** Its output schema says nothing of the value's type, and is left out so that `defineTool({ ...tool })` compiles. */
export type ImportedTool = Omit<ToolDefinition, 'output'>

/** An output schema that only describes. Other frameworks do not hold a tool's value to it, so neither may we. */
export function describedBy(schema: object | undefined): ToolDefinition['output'] {
  if (!schema) return undefined
  const { output } = defineTool({ name: 'output', description: '', output: { schema: schema as never }, execute() {} })
  return { schema: output?.schema, enforce: false }
}

/** A file from another framework's tool. A model is sent only images, and only as bytes. */
export function fileBlock(data: unknown, mediaType = ''): ContentBlock {
  const [, inlineType, inline] = /^data:([^;,]+)[^,]*;base64,(.*)$/s.exec(typeof data === 'string' ? data : '') ?? []
  const type = inlineType ?? mediaType
  const isLink = data instanceof URL || (typeof data === 'string' && /^https?:/.test(data))
  if (isLink) return { type: 'text', text: `[${type || 'file'} at ${data}]` }
  const base64 = data instanceof Uint8Array ? Buffer.from(data).toString('base64') : (inline ?? data)
  return type.startsWith('image/') && typeof base64 === 'string'
    ? { type: 'image', mediaType: type, data: base64 }
    : { type: 'text', text: `[file${type && ` (${type})`} not shown]` }
}

export interface TextBlock {
  type: 'text'
  text: string
}

export interface ImageBlock {
  type: 'image'
  mediaType: string
  /** Base64. */
  data: string
}

export interface ToolCallBlock {
  type: 'tool-call'
  id: string
  name: string
  /** JSON text as the model wrote it, which may be broken. */
  arguments: string
}

export interface ToolResultBlock {
  type: 'tool-result'
  toolCallId: string
  content: readonly ContentBlock[]
  isError?: boolean
}

export type ContentBlock =
  TextBlock | { type: 'reasoning'; text: string } | ImageBlock | ToolCallBlock | ToolResultBlock

export const textContent = (text: string): ContentBlock[] => [{ type: 'text', text }]

/** The text of some blocks, a line apart. An image or an unfamiliar block becomes a short placeholder. */
export function textOf(content: readonly ContentBlock[]): string {
  return content.flatMap(blockText).join('\n')
}

function blockText(block: ContentBlock): string | never[] {
  switch (block.type) {
    case 'text':
      return block.text
    case 'tool-result':
      return textOf(block.content)
    case 'reasoning':
    case 'tool-call':
      return []
    default:
      return `[${block.type}${block.mediaType ? ` (${block.mediaType})` : ''} not shown]`
  }
}

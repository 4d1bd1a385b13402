/**
 * What a model's server needs back with a block, such as a signature or encrypted reasoning. Each adapter writes JSON
 * under a key of its own and reads no other. Everyone else stores it untouched.
 */
export type ProviderData = Readonly<Record<string, unknown>>

interface Block {
  providerData?: ProviderData
}

export interface TextBlock extends Block {
  type: 'text'
  text: string
}

/** Its text is empty where the server gives its reasoning only as `providerData`. */
export interface ReasoningBlock extends Block {
  type: 'reasoning'
  text: string
}

export interface ImageBlock extends Block {
  type: 'image'
  mediaType: string
  /** Base64. */
  data: string
}

export interface ToolCallBlock extends Block {
  type: 'tool-call'
  id: string
  name: string
  /** JSON text as the model wrote it, which may be broken. */
  arguments: string
}

export interface ToolResultBlock extends Block {
  type: 'tool-result'
  toolCallId: string
  content: readonly ContentBlock[]
  isError?: boolean
}

export type ContentBlock = TextBlock | ReasoningBlock | ImageBlock | ToolCallBlock | ToolResultBlock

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

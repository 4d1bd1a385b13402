import type { ContentBlock, ToolSchema } from '@x/dsh-tools'

// Rough counts, for when no server has given a real one. Counting bytes suits Chinese as well as English.
const BYTES_PER_TOKEN = 4
const TOKENS_PER_IMAGE = 1000

export const textTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN)

/** What offering a tool adds to every request. */
export const toolTokens = ({ name, description, parameters }: ToolSchema): number =>
  textTokens(JSON.stringify({ name, description, parameters }))

/** One message, with a little for the marks that a chat template puts around it and its calls. */
export function contentTokens(content: readonly ContentBlock[]): number {
  let tokens = 4
  for (const block of content) {
    if (block.type === 'tool-result') tokens += contentTokens(block.content)
    else if (block.type === 'tool-call') tokens += 10 + textTokens(block.arguments)
    else tokens += 'text' in block ? textTokens(String(block.text)) : TOKENS_PER_IMAGE
  }
  return tokens
}

import type { ContentBlock } from '@x/dsh-tools'

export const textIn = (content: readonly ContentBlock[], type: 'text' | 'reasoning' = 'text'): string =>
  content.flatMap((block) => (block.type === type && 'text' in block ? block.text : [])).join('\n')

import type { JSX } from 'preact'
import { lazy } from './lazy.ts'

export const loadMarkdown = lazy(() => import('./markdown-blocks.tsx'))

export function Markdown({ text }: { text: string }): JSX.Element {
  const Blocks = loadMarkdown()?.MarkdownBlocks
  return <div class="prose">{Blocks ? <Blocks text={text} /> : <p class="literal">{text}</p>}</div>
}

import { endsInCode } from './markdown.ts'

const OPEN = '<think>'
const CLOSE = '</think>'

/** Sorts content into reasoning and text, for a server that leaves a leading `<think>` block in the answer. */
export class ThinkTags {
  private state: 'start' | 'thinking' | 'after' | 'text' = 'start'
  /** What may be the start of a tag, or is only blank so far. */
  private held = ''
  private readonly onReasoning: (text: string) => void
  private readonly onText: (text: string) => void

  constructor(onReasoning: (text: string) => void, onText: (text: string) => void) {
    this.onReasoning = onReasoning
    this.onText = onText
  }

  feed(fragment: string): void {
    if (this.state === 'text') {
      this.onText(fragment)
      return
    }
    const text = this.held + fragment
    const start = text.trimStart()
    this.held = ''
    if (this.state === 'thinking') this.think(text)
    else if (this.state === 'after') this.enter(start ? 'text' : 'after', start)
    else if (start.startsWith(OPEN)) this.enter('thinking', start.slice(OPEN.length))
    else if (start.startsWith(CLOSE)) this.enter('after', start.slice(CLOSE.length))
    else if (OPEN.startsWith(start) || CLOSE.startsWith(start)) this.held = text
    else this.enter('text', text)
  }

  /** Passes on what never became a tag. An answer that is only blank is none. */
  end(): void {
    if (this.state === 'thinking') this.onReasoning(this.held)
    else if (this.held.trim()) this.onText(this.held)
    this.held = ''
  }

  private think(text: string): void {
    const end = text.indexOf(CLOSE)
    const tail = text.lastIndexOf('<')
    if (end < 0 && tail >= 0 && CLOSE.startsWith(text.slice(tail))) this.held = text.slice(tail)
    this.onReasoning(text.slice(0, end < 0 ? text.length - this.held.length : end))
    if (end >= 0) this.enter('after', text.slice(end + CLOSE.length))
  }

  private enter(state: ThinkTags['state'], rest: string): void {
    this.state = state
    if (rest) this.feed(rest)
  }
}

/** Where the template opened the block in the prompt, only its end shows, on a line of its own. */
export function splitAtLoneClose(content: string): { reasoning: string; text: string } | undefined {
  const end = content.indexOf(`\n${CLOSE}\n`)
  const reasoning = content.slice(0, end)
  if (end < 0 || reasoning.includes(OPEN) || endsInCode(reasoning)) return undefined
  return { reasoning, text: content.slice(end + CLOSE.length + 2).trimStart() }
}

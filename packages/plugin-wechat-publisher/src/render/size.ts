import { ToolError } from '@x/dsh-tools'
import { type Element, isTag } from 'domhandler'

/** With their styles, this many elements are past WeChat's 1 MB. */
const MAX_ELEMENTS = 25_000
/** The Markdown parser drops whatever lies deeper. */
const MAX_DEPTH = 99

export function checkDepth({ children }: Element, depth = 0): void {
  if (depth > MAX_DEPTH)
    throw new ToolError(
      'LIMIT',
      `The article nests more than ${MAX_DEPTH} levels deep. Look for tags that are never closed.`,
    )
  for (const child of children) if (isTag(child)) checkDepth(child, depth + 1)
}

/** Makes a counter of the elements in pieces of HTML, which refuses a hopeless article before it is styled. */
export function elementCounter(): (html: string) => string {
  let count = 0
  return (html) => {
    count += html.match(/<[a-z]/gi)?.length ?? 0
    if (count <= MAX_ELEMENTS) return html
    throw new ToolError('LIMIT', `The article has more than ${MAX_ELEMENTS} elements, too many for WeChat. Split it.`)
  }
}

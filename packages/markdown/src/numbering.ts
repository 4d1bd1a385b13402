import type MarkdownIt from 'markdown-it'
import type { StateCore, Token } from 'markdown-it'

/** Keeps the numbers of a list such as 1, 3, 7. One that repeats a number, as 1, 1, 1 does, is asking to be counted. */
export function writtenNumbers(md: MarkdownIt): void {
  md.core.ruler.after('block', 'written_numbers', (state) => {
    const jumps = new Set(orderedLists(state.tokens).flatMap(jumpsIn))
    if (jumps.size) state.tokens = state.tokens.flatMap((token) => (jumps.has(token) ? restart(state, token) : token))
  })
}

/** The items of each. */
function orderedLists(tokens: Token[]): Token[][] {
  const lists: Token[][] = []
  const byLevel: Token[][] = []
  for (const token of tokens) {
    if (token.type === 'ordered_list_open') {
      const items: Token[] = []
      byLevel[token.level + 1] = items
      lists.push(items)
    } else if (token.type === 'list_item_open' && token.info) byLevel[token.level]?.push(token)
  }
  return lists
}

function jumpsIn(items: Token[]): Token[] {
  const numbers = items.map(({ info }) => Number(info))
  if (new Set(numbers).size < numbers.length) return []
  return items.filter(({ info }, index) => index > 0 && Number(info) - 1 !== numbers[index - 1])
}

/** Ends the list before an item, and opens another that starts from the item's number. */
function restart({ Token }: StateCore, item: Token): Token[] {
  const shared = { block: true, level: item.level - 1 }
  const attrs = [['start', String(Number(item.info))]]
  return [
    Object.assign(new Token('ordered_list_close', 'ol', -1), shared),
    Object.assign(new Token('ordered_list_open', 'ol', 1), shared, { attrs }),
    item,
  ]
}

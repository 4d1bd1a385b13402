import { endOf, type Rule, type Syntax } from './rules.ts'

export interface LineCounts {
  code: number
  comment: number
  blank: number
}

type Kind = keyof LineCounts

const NEWLINE = 10
const SPACE = 32

/** A line with any code is code, one with only comments is a comment, and an empty one is blank wherever it is. */
export function countLines(source: string, syntax: Syntax): LineCounts {
  const text = source.includes('\r') ? source.replaceAll('\r\n', '\n') : source
  const tally = new Tally()
  scan(text, syntax, tally)
  if (text && !text.endsWith('\n')) tally.endLine()
  return tally.counts
}

class Tally {
  readonly counts: LineCounts = { code: 0, comment: 0, blank: 0 }
  line: Kind = 'blank'

  endLine(): void {
    this.counts[this.line]++
    this.line = 'blank'
  }

  /** Takes in a token, which may span lines. */
  add(token: string, kind: Kind): void {
    for (let at = 0; at < token.length; at++) {
      const char = token.charCodeAt(at)
      if (char === NEWLINE) this.endLine()
      else if (char > SPACE) {
        if (this.line !== 'code') this.line = kind
        // The rest of this line changes nothing.
        const newline = token.indexOf('\n', at)
        if (newline < 0) return
        at = newline - 1
      }
    }
  }
}

function scan(text: string, { prologue, plainCode, rulesByChar }: Syntax, tally: Tally): void {
  /** The strings whose interpolations are open, each with the depth at which it goes on. */
  const interrupted: { rule: Rule; depth: number }[] = []
  let depth = 0
  let lastCode = -1
  let at = Math.max(0, endOf(prologue, text, 0))
  tally.add(text.slice(0, at), 'code')

  while (at < text.length) {
    const char = text.charCodeAt(at)
    if (char <= SPACE) {
      if (char === NEWLINE) tally.endLine()
      at++
      continue
    }
    const candidates = char < 128 ? rulesByChar[char] : undefined
    let rule: Rule | undefined
    let end = -1
    for (let i = 0; candidates && end < 0 && i < candidates.length; i++) {
      rule = candidates[i] as Rule
      end = rule.end(text, at, lastCode, depth)
    }
    if (!rule || end < 0) {
      tally.line = 'code'
      at = endOf(plainCode, text, at + 1)
      lastCode = at - 1
      continue
    }

    depth = Math.max(0, depth + rule.depthChange)
    if (rule.depthChange < 0 && interrupted.at(-1)?.depth === depth) {
      rule = interrupted.pop()?.rule as Rule
      end = endOf(rule.resume as RegExp, text, end)
    }
    if (rule.resume && text[end - 1] === '{') interrupted.push({ rule, depth: depth++ })
    if (rule.embedded) {
      tally.line = 'code'
      scan(text.slice(at + 1, end), rule.embedded, tally)
    } else {
      tally.add(text.slice(at, end), rule.kind)
    }
    if (rule.kind === 'code') lastCode = end - 1
    at = end
  }
}

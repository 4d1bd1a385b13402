/** A text that was cut short is still recognised by this many of its first characters. */
const HEAD_LENGTH = 12
/** A shorter text would be found inside ordinary words, so it counts only where it stands alone. */
const MIN_LENGTH_IN_WORD = 4

/** A set of texts to find inside others, in one pass however many there are. */
export class KnownTexts {
  private readonly byHead = new Map<string, Set<string>>()
  /** The lengths of the heads that start with each character. */
  private readonly headLengths = new Map<number, Set<number>>()

  add(text: string): void {
    const head = text.slice(0, HEAD_LENGTH)
    const first = head.charCodeAt(0)
    this.byHead.set(head, (this.byHead.get(head) ?? new Set<string>()).add(text))
    this.headLengths.set(first, (this.headLengths.get(first) ?? new Set<number>()).add(head.length))
  }

  /** Occurrences that overlap or touch are replaced as one. */
  replaceIn(text: string, replacement: string): string {
    if (this.byHead.size === 0) return text
    let replaced = ''
    let done = 0
    for (let at = 0; at < text.length; at++) {
      const end = this.endOfMatch(text, at)
      if (end === at) continue
      if (at > done || at === 0) replaced += text.slice(done, at) + replacement
      done = Math.max(done, end)
      // Skipping most of a long match keeps repetitive text from being compared again and again.
      at = Math.max(at, end - HEAD_LENGTH * 8)
    }
    return replaced + text.slice(done)
  }

  private endOfMatch(text: string, start: number): number {
    let longest = start
    const lengths = this.headLengths.get(text.charCodeAt(start))
    if (!lengths) return longest
    for (const length of lengths) {
      if (length < MIN_LENGTH_IN_WORD && /\w/.test(text.charAt(start - 1) + text.charAt(start + length))) continue
      const head = text.slice(start, start + length)
      for (const known of (head.length === length && this.byHead.get(head)) || []) {
        let end = start + length
        while (end - start < known.length && text[end] === known[end - start]) end++
        longest = Math.max(longest, end)
      }
    }
    return longest
  }
}

const [LINE_FEED, SPACE, LAST_ASCII] = [0x0a, 0x20, 0x7f]

/**
 * The same JSON on the same lines, unindented and in ASCII. One emoji makes V8 give two bytes to every character of
 * a text, and the text is the largest thing in memory while a document loads. GitHub's falls from 26 MB to 8.
 */
export function compactJson(utf8: Buffer): string {
  // Two bytes become at most the six of an escape.
  const compact = Buffer.allocUnsafe(utf8.length * 3)
  let length = 0
  for (let at = 0; at < utf8.length; ) {
    const byte = utf8[at] as number
    if (byte <= LAST_ASCII) {
      compact[length++] = byte
      at++
      if (byte === LINE_FEED) while (utf8[at] === SPACE) at++
    } else {
      const start = at
      while ((utf8[at] as number) > LAST_ASCII) at++
      length += compact.write(utf8.toString('utf8', start, at).replace(/./gs, escaped), length)
    }
  }
  return compact.toString('utf8', 0, length)
}

const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`

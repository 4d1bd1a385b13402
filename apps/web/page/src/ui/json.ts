// Parsing rounds a long number, such as an id. What is shown or sent again is therefore made from the text.

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*(?:"|\\?$)|\{\s*\}|\[\s*\]|[{}[\],:]|[^\s"{}[\],:]+/g
const MAX_INDENT = 32

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

export const toJson = (value: unknown): string => JSON.stringify(value, null, 2)

/** Nothing for what is not a number, or would not be written back as the same one. */
export function parseNumber(text: string): number | undefined {
  // An input method may type digits at full width.
  const digits = text.trim().replace(/[０-９．－＋]/g, (wide) => wide.normalize('NFKC'))
  const number = Number(digits || Number.NaN)
  return Number.isFinite(number) && (!/^[-+]?\d{16,}$/.test(digits) || String(number) === digits) ? number : undefined
}

/** Nothing for what is not JSON, or has a number that parsing would change. */
export function parseExactly(text: string): unknown {
  const value = parseJson(text)
  const isChanged = (token: string): boolean => /^[-\d]/.test(token) && parseNumber(token) === undefined
  return value === undefined || text.match(TOKEN)?.some(isChanged) ? undefined : value
}

/** JSON text, or the start of one, with only its spacing changed. */
export function indent(json: string): string {
  let depth = 0
  const newLine = (step: number): string => {
    depth += step
    return `\n${'  '.repeat(Math.min(depth, MAX_INDENT))}`
  }
  const spaced = (token: string): string => {
    if (token === '{' || token === '[') return token + newLine(1)
    if (token === '}' || token === ']') return newLine(-1) + token
    if (token === ',') return token + newLine(0)
    return token === ':' ? ': ' : token
  }
  return (json.match(TOKEN) ?? []).map(spaced).join('')
}

/** What is not JSON stays as it is. */
export const indented = (text: string): string => (parseJson(text) === undefined ? text : indent(text))

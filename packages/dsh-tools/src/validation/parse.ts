import { ToolError } from '../errors.ts'

/** Parses arguments. Broken JSON is located, never guessed at. */
export function parseArguments(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    const { message } = error as SyntaxError
    const at = Number(
      /at position (\d+)/.exec(message)?.[1] ?? (/end of JSON/.test(message) ? text.length : Number.NaN),
    )
    const before = text.slice(Math.max(0, at - 30), at)
    const place = Number.isNaN(at) ? '' : ` Near: ${before}<HERE>${text.slice(at, at + 20)}`
    let hint = ''
    if (at >= text.trimEnd().length) hint = ' The text ends early, so the call was probably cut short.'
    else if (/escape/.test(message)) hint = ' Write a backslash as \\\\.'
    else if (/,\s*$/.test(before) && /[}\]]/.test(text.charAt(at))) hint = ' JSON allows no comma after the last item.'
    else if (/^\s*```/.test(text)) hint = ' Leave out the Markdown fence.'
    else if (/^\s*\/[/*]/m.test(text)) hint = ' JSON has no comments.'
    else if (/[“”]/.test(text)) hint = ' JSON needs straight quotes (") around names and strings.'
    throw new ToolError('INVALID_ARGS', `the arguments are not valid JSON: ${message}.${hint}${place}`.toWellFormed())
  }
}

/** The first whole number in some JSON text that a double cannot hold, such as a 19-digit id. */
export function findInexactInteger(json: string): string | undefined {
  const withoutStrings = json.replace(/\\./g, '').replace(/"[^"]*"/g, '')
  const integers = withoutStrings.match(/(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g) ?? []
  return integers.find((digits) => BigInt(digits) !== BigInt(Number(digits)) && String(Number(digits)) !== digits)
}

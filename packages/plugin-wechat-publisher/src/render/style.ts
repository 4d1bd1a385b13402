export type Variables = ReadonlyMap<string, string>

const DECLARATION = /(?:^|;)\s*([\w-]+)\s*:((?:[^;'"{}]|'[^']*'|"[^"]*")+)(?=;|$)/g
const VARIABLE = /var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)/g
const REMOVED = /^(position|filter)$/
const LOADS_A_FILE = /(url|image-set|src|expression)\s*\(|\\/i

/** The declarations that are whole. The inliner throws on an open quote or brace. */
export const wellFormed = (style: string): string =>
  (style.replace(/\/\*.*?(\*\/|$)/gs, '').match(DECLARATION) ?? []).join('').replace(/^;/, '')

/** An inline style with its variables filled in, less what WeChat removes. */
export function cleanStyle(
  source: string,
  inherited: Variables,
  warn: (message: string) => void,
): { style: string; variables: Variables } {
  const declarations = [...source.matchAll(DECLARATION)].map(
    ([, name = '', value = '']) => [name, value.trim()] as const,
  )
  const defined = declarations.filter(([name]) => name.startsWith('--'))
  const variables = defined.length ? new Map([...inherited, ...defined]) : inherited
  const kept: string[] = []
  for (const [written, given] of declarations) {
    if (/^(--|counter-)/.test(written)) continue
    const name = written.toLowerCase()
    const value = resolve(given, variables)
    if (value === undefined) warn(`The CSS "${name}: ${given}" uses a variable with no value, so it was left out.`)
    else if (REMOVED.test(name)) warn(`WeChat removes the CSS property "${name}", so it was left out.`)
    else if (LOADS_A_FILE.test(value)) warn(`WeChat does not load images from CSS, so a "${name}" was left out.`)
    else kept.push(`${name}:${name === 'text-align' ? value.replace('start', 'left').replace('end', 'right') : value}`)
  }
  return { style: kept.join(';'), variables }
}

/** Bounded, because variables may refer to each other in a circle. The inliner's own resolver would never end. */
function resolve(given: string, variables: Variables): string | undefined {
  let value = given
  for (let depth = 0; value.includes('var('); depth++) {
    if (depth === 8 || value.length > 2000) return undefined
    value = value.replace(
      VARIABLE,
      (whole, name: string, fallback?: string) => variables.get(name) ?? fallback?.trim() ?? whole,
    )
  }
  return value
}

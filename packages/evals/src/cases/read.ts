import { isRecord } from '@x/dsh-tools/internal'
import { ConfigError, readYaml, type YamlFile } from '@x/host'
import { checkCase, type EvalCase } from './case.ts'

/** The cases of a YAML or JSON file. A mistake throws, with its file, line and cause. */
export async function readCases(file: string): Promise<EvalCase[]> {
  const yaml = await readYaml(file, { kind: 'file of cases' })
  const list = yaml.data ?? []
  if (!Array.isArray(list))
    throw new ConfigError(`${yaml.locate([])}: a file of cases is a list. Start each case with "- ask:".`)
  refuseMisreadings(list, [], yaml)
  return list.map((given, index) => {
    // YAML takes an ask of "42" for a number.
    const typed = isRecord(given) && typeof given.ask !== 'string' && yaml.plainAt([index, 'ask'])
    return checkCase(typed ? { ...given, ask: typed.text } : given, (path) => yaml.locate([index, ...path]))
  })
}

/** Valid YAML that does not say what its writer meant would be scored without a word. */
function refuseMisreadings(value: unknown, path: PropertyKey[], yaml: YamlFile): void {
  if (path.length > 200) throw new ConfigError(`${yaml.locate(path.slice(0, 4))}: this is nested without end.`)
  if (typeof value === 'object' && value !== null) {
    for (const [key, inner] of Object.entries(value))
      refuseMisreadings(inner, [...path, Array.isArray(value) ? Number(key) : key], yaml)
    return
  }
  const typed = yaml.plainAt(path)
  const problem = typed && misreadingOf(value, typed.text, typed.restOfLine)
  if (problem) throw new ConfigError(`${yaml.locate(path)}: ${problem}`)
}

function misreadingOf(value: unknown, text: string, restOfLine: string): string | undefined {
  if (/^\s*#[^\s#]/.test(restOfLine)) {
    const rest = JSON.stringify(restOfLine.trim())
    return `YAML takes ${rest} for a comment. Put the whole text in quotes, or a space after "#" if it is a comment.`
  }
  if (/^(“[^“”]*”|‘[^‘’]*’)$/.test(text)) return `YAML keeps the curly quotes of ${text}. Use straight ones.`
  if (/， *[a-z_]\w*：/i.test(text) && /^ *[,}]/.test(restOfLine))
    return `YAML reads ${text} as one value. Use "," and ": " between keys, or put the text in quotes.`
  if (typeof value !== 'number') return undefined
  const losesDigits =
    /^0\d/.test(text) || !Number.isFinite(value) || (/^-?\d+$/.test(text) && !Number.isSafeInteger(value))
  return losesDigits ? `YAML reads ${text} as the number ${value}. Put it in quotes.` : undefined
}

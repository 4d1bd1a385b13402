import type { Plugin } from '@deepseek-ai/cordis'
import { nearest } from '@x/dsh-tools'
import { formatPath, isRecord } from '@x/dsh-tools/internal'
import { ConfigError, type KeyPath } from './patch.ts'
import type { Row } from './rows.ts'

/** The part of a Schemastery schema that lists keys. */
interface Shape {
  type?: string
  dict?: Record<string, Shape>
  inner?: Shape
}

interface Fault {
  path: KeyPath
  message: string
}

/** Checks a row's config against its plugin's `Config`, so that each fault can be given its file, line and key. */
export async function checkConfig(row: Row, { Config }: Plugin.Base): Promise<void> {
  if (!Config) return
  if (!Config['~standard'])
    throw new TypeError('Its Config must be a Standard Schema, such as Schemastery or Zod makes.')
  const config = row.config ?? {}
  const { issues = [] } = await Config['~standard'].validate(config)
  const faults: Fault[] = issues.map(({ path = [], message }) => ({
    path: path.map((step) => (typeof step === 'object' ? step.key : step)),
    // Schemastery leads with the path, and quotes whole objects, which may hold secrets.
    message: message
      .replace(/^\$\S* /, '')
      .replace(/ but got [{[].*/s, '')
      .replace(/^(expected number but got) ([\d.]+)$/, '$1 the text "$2"'),
  }))
  faults.push(...unknownKeys(Config as Shape, config, []))
  const lines = faults.map(({ path, message }) => `${row.locate(path)}: ${formatPath(['config', ...path])}: ${message}`)
  if (lines.length) throw new ConfigError(lines.join('\n'))
}

/** Schemastery lets unknown keys through, and a misspelt setting would then do nothing, in silence. */
function unknownKeys({ type, dict, inner }: Shape, value: unknown, path: KeyPath): Fault[] {
  if (typeof value !== 'object' || value === null) return []
  if (inner && (type === 'dict' || type === 'array')) {
    return Object.entries(value).flatMap(([key, item]) =>
      unknownKeys(inner, item, [...path, type === 'dict' ? key : Number(key)]),
    )
  }
  const known = Object.keys(dict ?? {})
  if (type !== 'object' || !known.length || !isRecord(value)) return []
  return Object.entries(value).flatMap(([key, item]) => {
    if (known.includes(key)) return unknownKeys(dict?.[key] as Shape, item, [...path, key])
    const meant = nearest(key, known)
    return {
      path: [...path, key],
      message: `unknown key. ${meant ? `Did you mean "${meant}"?` : `Known: ${known.join(', ')}.`}`,
    }
  })
}

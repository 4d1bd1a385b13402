import { createHash } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename } from 'node:path'
import { pathToFileURL } from 'node:url'
import { dataPath, writePrivateFile } from '@x/storage'
import type { Loader, TransformFailure } from 'esbuild'

const require = createRequire(import.meta.url)

/** Part of each cache entry's stamp. Raise it when the options below change. */
const CACHE_VERSION = 1

const digest = (text: string): string => createHash('sha256').update(text).digest('hex')

/** JavaScript for a file, with a source map. A syntax error is thrown as `file:line:column: message`. */
export function compile(file: string, source: string): string {
  const loader = (/\.[mc]?(tsx?)$/.exec(file)?.[1] ?? 'js') as Loader
  try {
    const { transformSync } = require('esbuild') as typeof import('esbuild')
    const sourcefile = pathToFileURL(file).href
    return transformSync(source, {
      loader,
      sourcefile,
      target: 'node20.19',
      sourcemap: 'inline',
      sourcesContent: false,
    }).code
  } catch (error) {
    const [first] = (error as TransformFailure).errors ?? []
    if (!first?.location) throw error
    throw new SyntaxError(`${file}:${first.location.line}:${first.location.column + 1}: ${first.text}`)
  }
}

/** Starting the compiler takes longer than the rest of a `dsh call`, so each file's last output is kept. */
export function compileCached(file: string): string {
  const source = new TextDecoder().decode(readFileSync(file))
  const stamp = `\n// ${CACHE_VERSION} ${digest(source)}`
  const entry = dataPath('cache', `${basename(file).slice(0, 40)}-${digest(file).slice(0, 24)}.js`)
  const cached = existsSync(entry) ? readFileSync(entry, 'utf8') : ''
  if (cached.endsWith(stamp)) return cached.slice(0, -stamp.length)
  const code = compile(file, source)
  try {
    writePrivateFile(entry, code + stamp)
  } catch {
    // A data folder that is full or read-only only costs time.
  }
  return code
}

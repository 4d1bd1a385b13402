import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Loader, TransformFailure, TransformOptions } from 'esbuild'
import { CacheEntry } from './cache.ts'
import { readSource } from './files.ts'
import { projectOf } from './project.ts'

const require = createRequire(import.meta.url)

/** The options of a tsconfig.json that change what a program does. They bear only on classes and JSX. */
const RUNTIME_OPTIONS = /^(experimentalDecorators|useDefineForClassFields|target|jsx\w*)$/

type Format = 'esm' | 'cjs'

export class TopLevelAwaitError extends SyntaxError {}

/** JavaScript for a file, with a source map. A syntax error is thrown as `file:line:column: message`. */
export function compile(file: string, source: string, options = optionsFor(file, source, 'esm')): string {
  try {
    return (require('esbuild') as typeof import('esbuild')).transformSync(source, options).code
  } catch (error) {
    const [first] = (error as TransformFailure).errors ?? []
    if (!first?.location) throw error
    const Failure = first.text.startsWith('Top-level await') ? TopLevelAwaitError : SyntaxError
    throw new Failure(`${file}:${first.location.line}:${first.location.column + 1}: ${first.text}`)
  }
}

/** Starting the compiler takes longer than the rest of a `dsh call`, so each file's last output is kept. */
export function compileCached(file: string, format: Format): string {
  const source = readSource(file)
  const options = optionsFor(file, source, format)
  const entry = new CacheEntry(file, format, [require('esbuild/package.json').version, options], source)
  const cached = entry.read()
  if (cached) return cached.toString()
  const code = compile(file, source, options)
  entry.write(Buffer.from(code))
  return code
}

function optionsFor(file: string, source: string, format: Format): TransformOptions {
  const loader = (/\.[mc]?(tsx?)$/.exec(file)?.[1] ?? 'js') as Loader
  const url = pathToFileURL(file).href
  const written = loader === 'tsx' || /\bclass\b/.test(source) ? projectOf(file)?.options : undefined
  const compilerOptions = Object.fromEntries(
    Object.entries(written ?? {}).filter(([name]) => RUNTIME_OPTIONS.test(name)),
  )
  const shared = {
    loader,
    sourcefile: url,
    target: 'node20.19',
    sourcemap: 'inline',
    sourcesContent: false,
    tsconfigRaw: { compilerOptions },
  } as const
  // A file may ask where it is in either format's words.
  const [filename, folder] = [JSON.stringify(file), JSON.stringify(dirname(file))]
  if (format === 'cjs') {
    const define = {
      'import.meta.url': JSON.stringify(url),
      'import.meta.filename': filename,
      'import.meta.dirname': folder,
    }
    // As tsc does, so that a file that is imported later shares the modules that were required.
    return { ...shared, format, define, supported: { 'dynamic-import': false } }
  }
  const define = { __filename: filename, __dirname: folder }
  if (!/\brequire\b[.(]/.test(source)) return { ...shared, define }
  const banner =
    'import { createRequire as __createRequire } from "node:module"; const __require = __createRequire(import.meta.url);'
  return { ...shared, banner, define: { ...define, require: '__require' } }
}

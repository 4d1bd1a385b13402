// Most of a first call's time goes to V8 compiling ajv. Node's own cache, where there is one, leaves out function bodies.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { Script } from 'node:vm'
import { CacheEntry } from './cache.ts'

/** The one file that @x/dsh-tools makes of ajv. It requires nothing. */
const AJV = /[/\\]dsh-tools[/\\]dist[/\\]ajv\.cjs$/

/** Keeps ajv's compiled code from one run to the next. For a command: it changes the whole process's `require`. */
export function keepAjvCompiled(): void {
  const { extensions } = createRequire(import.meta.url)
  const original = extensions['.js']
  extensions['.js'] = (module, file) => (AJV.test(file) ? runCached(module, file) : original(module, file))
}

function runCached(module: NodeJS.Module, filename: string): void {
  const source = `(function (exports, module) {${readFileSync(filename, 'utf8')}\n})`
  const { version, versions, arch, execPath } = process
  const entry = new CacheEntry(`ajv-${version}-${arch}.v8`, [execPath, versions], source)
  const cachedData = entry.read()
  const script = new Script(source, { filename, cachedData })
  script.runInThisContext()(module.exports, module)
  // By the end, the functions that a call uses have been compiled too.
  if (!cachedData || script.cachedDataRejected) process.once('exit', () => entry.write(script.createCachedData()))
}

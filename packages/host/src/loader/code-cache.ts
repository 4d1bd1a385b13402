// V8 takes longer to compile ajv and yaml than a command takes to use them. Node's own cache, where it has one, leaves
// out the bodies of functions.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { Script } from 'node:vm'
import { CacheEntry } from './cache.ts'

/** The libraries that our builds make one file of. They require only Node's own modules. */
const BUNDLED = /[/\\](dsh-tools[/\\]dist[/\\]ajv|host[/\\]dist[/\\]yaml)\.cjs$/

const require = createRequire(import.meta.url)

/** Keeps their compiled code from one run to the next. For a command: it changes the whole process's `require`. */
export function keepLibrariesCompiled(): void {
  const original = require.extensions['.js']
  require.extensions['.js'] = (module, file) => (BUNDLED.test(file) ? runCached(module, file) : original(module, file))
}

function runCached(module: NodeJS.Module, filename: string): void {
  const source = `(function (exports, require, module) {${readFileSync(filename, 'utf8')}\n})`
  const { version, versions, arch, execPath } = process
  const entry = new CacheEntry(filename, version, [execPath, arch, versions], source)
  const cachedData = entry.read()
  const script = new Script(source, { filename, cachedData })
  script.runInThisContext()(module.exports, require, module)
  if (cachedData && !script.cachedDataRejected) return
  // V8 compiles a function at its first use, and drops those that a server has long left idle.
  const keep = (): void => {
    process.off('exit', keep)
    entry.write(script.createCachedData())
  }
  process.on('exit', keep)
  setTimeout(keep, 1000).unref()
}

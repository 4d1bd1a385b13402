// Runs the examples of each package's README in a project that has the tarballs installed, with a stand-in model.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import ts from 'typescript'
import { node } from '../lib/run.mjs'
import { pack } from '../lib/tarballs.mjs'
import { project, scratch, step, write } from '../lib/trial.mjs'
import { cli, packageNamed, packages } from '../lib/workspace.mjs'

/** Commands that never end, or that need a checkout, a tarball or an account. */
const CANNOT_RUN = /^dsh (web|serve|mcp|plugin add)\b/

const home = project('readmes')
const { install } = await pack(scratch)
await install(
  home,
  packages.map(({ name }) => name),
)

const { startStandIn } = await import(pathToFileURL(join(packageNamed('@x/stand-in').folder, 'dist/index.js')))
const model = await startStandIn(() => 'Hello.')
const guard = ['--import', new URL('../lib/loopback-only.mjs', import.meta.url).href]
const bin = join(home, 'node_modules', cli.name, 'dist/bin.js')

const wordsOf = (line) =>
  [...line.matchAll(/#.*|'([^']*)'|"([^"]*)"|(\S+)/g)].flatMap((match) => match[1] ?? match[2] ?? match[3] ?? [])

for (const { name, folder } of packages) {
  await step(`${name}'s README`, async () => {
    const cwd = write(join(home, name), { 'sample.ts': '// Something to count.\nexport {}\n' })
    const env = { ...model.env, DSH_DATA_DIR: join(scratch, 'data', name) }
    const ran = []
    const skipped = []
    const run = async (what, args) => {
      ran.push(what)
      return node([...guard, ...args], { cwd, env })
    }

    const readme = readFileSync(join(folder, 'README.md'), 'utf8')
    for (const [, language, code, savedAs] of readme.matchAll(/^```(.*)\n([\s\S]*?)^```$(?:\s+Saved as `(.+?)`)?/gm)) {
      const file = savedAs ?? `example.${language}`
      write(cwd, { [file]: code })
      if (language === 'ts' && /^export /m.test(code)) await run('a plugin', [bin, 'tools', '--plugin', file])
      else if (language === 'ts') {
        write(cwd, { 'example.js': ts.transpile(code, { module: 'ESNext', target: 'ES2023' }) })
        await run('a program', ['example.js'])
      } else if (language === 'yaml') await run('a patch', [bin, 'call', 'current_time', '--patch', file])
      else if (language === 'sh') {
        for (const line of code.split('\n').filter(Boolean)) {
          if (!line.startsWith('dsh ') || CANNOT_RUN.test(line)) skipped.push(line)
          else await run('a command', [bin, ...wordsOf(line).slice(1)])
        }
      }
    }
    assert(ran.length, 'It has no example that can be run.')
    return `ran ${ran.join(', ')}${skipped.map((line) => `\n        not run: ${line}`).join('')}`
  })
}

assert.deepEqual(model.refused, [])
await model.close()

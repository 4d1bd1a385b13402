// Runs the examples of each package's README in a project that has the tarballs installed, with a stand-in model.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import ts from 'typescript'
import { freePort } from '../../test/free-port.mjs'
import { node } from '../lib/run.mjs'
import { pack } from '../lib/tarballs.mjs'
import { chosen, project, scratch, serve, step, write } from '../lib/trial.mjs'
import { cli, packageNamed, packages, root } from '../lib/workspace.mjs'

const NEEDS_AN_ACCOUNT = /\bpublish_article\b/

const home = project('readmes')
const { install } = await pack(scratch)
await install(
  home,
  packages.map(({ name }) => name),
)

const { startStandIn } = await import(pathToFileURL(join(packageNamed('@x/stand-in').folder, 'dist/index.js')))
const model = await startStandIn(() => 'Hello.')
const guard = ['--import', new URL('../lib/loopback-only.mjs', import.meta.url).href]
const dsh = [...guard, join(home, 'node_modules', cli.name, 'dist/bin.js')]

/** The files that examples take for granted. */
const FILES = {
  'greet.ts': readFileSync(join(root, 'examples/greet.ts'), 'utf8'),
  'shop.yaml': 'openapi: 3.1.0\nservers: [{ url: "http://127.0.0.1:8000" }]\npaths: { /orders: { get: {} } }\n',
  'post.md': '# A title\n\nSome *text*, and $e^x$.\n',
  'cordis.yml': readFileSync(join(root, 'cordis.yml'), 'utf8').replace(/\.\/packages\/(\S+)/g, '"@x/$1"'),
}

const wordsOf = (line) =>
  [...line.matchAll(/#.*|'([^']*)'|"([^"]*)"|(\S+)/g)].flatMap((match) => match[1] ?? match[2] ?? match[3] ?? [])

/** Each of these yields what it ran. A block with a file name, in a comment or after it, is for a later command. */
const RUNNERS = {
  async *ts(code, options) {
    if (/^export /m.test(code)) {
      await node([...dsh, 'tools', '--plugin', 'example.ts'], options)
      yield 'a plugin'
    } else {
      write(options.cwd, { 'example.js': ts.transpile(code, { module: 'ESNext', target: 'ES2023' }) })
      // One that prints the Web UI's link goes on serving it.
      if (code.includes('web.link')) await serve(process.execPath, [...guard, 'example.js'], /^http:/m, options)
      else await node([...guard, 'example.js'], options)
      yield 'a program'
    }
  },

  async *yaml(code, options) {
    if (!code.startsWith('- ')) return
    await node([...dsh, 'call', 'current_time', '--patch', 'cordis.yml', '--patch', 'example.yaml'], options)
    yield 'a patch'
  },

  async *sh(code, options) {
    for (const line of code.split('\n').filter(Boolean)) {
      const [program, ...args] = wordsOf(line.replace(/^pnpm start/, 'dsh web --patch').replace(/^pnpm /, ''))
      if (line.startsWith('export REDIS_URL=')) {
        const port = String(await freePort())
        await serve('redis-server', ['--bind', '127.0.0.1', '--port', port], /Ready to accept/, options)
        options.env.REDIS_URL = `redis://127.0.0.1:${port}`
      } else if (program !== 'dsh' || NEEDS_AN_ACCOUNT.test(line)) console.log(`skip  ${line}`)
      else {
        if (args[0] === 'web') args.push('--port', '0', '--no-open')
        if (/^(web|serve)$/.test(args[0])) await serve(process.execPath, [...dsh, ...args], /is ready/, options)
        else await node([...dsh, ...args], options)
        yield `dsh ${args[0]}`
      }
    }
  },
}

for (const { name, folder } of chosen) {
  await step(`${name}'s README`, async () => {
    const cwd = write(join(home, name), FILES)
    const options = { cwd, timeout: 120_000, env: { ...model.env, DSH_DATA_DIR: join(scratch, 'data', name) } }
    const readme = readFileSync(join(folder, 'README.md'), 'utf8').replaceAll('--plugin . ', `--plugin ${name} `)
    const ran = []
    for (const [, language, code, savedAs] of readme.matchAll(/^```(.*)\n([\s\S]*?)^```$(?:\s+Saved as `(.+?)`)?/gm)) {
      const file = savedAs ?? /^# (\S+\.ya?ml)\n/.exec(code)?.[1]
      write(cwd, { [file ?? `example.${language}`]: code })
      if (!file) for await (const what of RUNNERS[language]?.(code, options) ?? []) ran.push(what)
    }
    assert(ran.length, 'It has no example that can be run.')
    return ran.join(', ')
  })
}

await model.close()
assert.deepEqual(model.refused, [])

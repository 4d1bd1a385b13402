// What the checks share: named steps, scratch projects outside the checkout, and ways to try an installed dsh.
import assert from 'node:assert/strict'
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { NEVER_FETCH, node, run, start } from './run.mjs'
import { packageNamed, packages, root } from './workspace.mjs'

export const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'dsh-trial-')))
process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }))

for (const name of Object.keys(process.env)) if (/^(DSH|DEEPSEEK|WECHAT)_/.test(name)) delete process.env[name]
process.env.DSH_DATA_DIR = join(scratch, 'data')
process.env.NO_COLOR = '1'
// A copy of the checkout need not build again what has not changed.
process.env.TURBO_CACHE_DIR = join(root, '.turbo', 'cache')

const named = process.argv.slice(2).map((name) => packageNamed(name) ?? assert.fail(`There is no package ${name}.`))

/** The packages that the command line names, or else all. */
export const chosen = named.length ? named : packages

const servers = []

/** Prints how `body` went, with any text that it returns. A failure fails the script, and later steps still run. */
export async function step(title, body) {
  const startedAt = Date.now()
  try {
    const remark = await body()
    console.log(`ok    ${title}${remark ? `: ${remark}` : ''} (${Math.round((Date.now() - startedAt) / 1000)} s)`)
  } catch (error) {
    console.log(`FAIL  ${title}\n${error.message}\n`)
    process.exitCode = 1
  }
  for (const { child, done } of servers.splice(0).reverse()) if (child.kill()) await done
}

export function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text)
  }
  return folder
}

/** An empty npm project, in a folder whose path has a space and a letter outside ASCII. */
export const project = (name, files) =>
  write(join(scratch, `café ${name}`), {
    'package.json': '{ "private": true, "type": "module" }\n',
    '.npmrc': `${NEVER_FETCH}\naudit=false\n`,
    ...files,
  })

/** A new repository with the checkout's files as they are now, committed or not. */
export async function copyOfCheckout(name) {
  const copy = join(scratch, name)
  const listed = await run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'])
  for (const file of listed.split('\0'))
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(copy, file))
  const git = (...args) => run('git', args, { cwd: copy })
  await git('init', '--initial-branch=main')
  const settings = {
    'user.name': 'trial',
    'user.email': 'trial@example.invalid',
    'commit.gpgSign': 'false',
    'tag.gpgSign': 'false',
  }
  for (const setting of Object.entries(settings)) await git('config', ...setting)
  await git('add', '--all')
  await git('commit', '--no-verify', '--message=Copy the checkout')
  return copy
}

/** Starts a server that lasts until its step ends. Resolves to the match, once it has printed something like `ready`. */
export async function serve(command, args, ready, options) {
  const server = start(command, args, options)
  servers.push(server)
  const deadline = Date.now() + 120_000
  while (!ready.test(server.output)) {
    assert(server.child.exitCode === null && Date.now() < deadline, `${command} did not start.\n${server.output}`)
    await Promise.race([sleep(50), server.done])
  }
  return ready.exec(server.output)
}

/** Runs the `dsh` that a project has installed. `--no` keeps npx from fetching a package of that name. */
export const dshIn =
  (cwd) =>
  (...args) =>
    run('npx', ['--no', '--', 'dsh', ...args], { cwd })

export const tsc = (cwd, ...args) => node([join(root, 'node_modules/typescript/bin/tsc'), ...args], { cwd })

/** `dsh call`, a TypeScript plugin and `dsh web`, in a project that has installed the package `name`. */
export async function tryInstalledDsh(folder, name) {
  const dsh = dshIn(folder)
  write(folder, { 'notes/a.md': '', 'notes/b.md': '' })
  cpSync(join(root, 'examples/greet.ts'), join(folder, 'greet.ts'))
  assert.equal(JSON.parse(await dsh('call', 'file_count', 'path=notes', '--json')).value.count, 2)
  assert.equal(await dsh('call', 'greet', 'who=Ada', '--plugin', 'greet.ts'), 'Hello, Ada!\n')

  // Not through npx, which would not pass on the signal that stops it.
  const bin = join(folder, 'node_modules', name, 'dist/bin.js')
  const args = [bin, 'web', '--port', '0', '--no-open', '--plugin', 'greet.ts']
  const [link] = await serve(process.execPath, args, /http:\/\/127\.0\.0\.1\S+(?=\n)/, { cwd: folder })
  const headers = { authorization: `Bearer ${new URL(link).searchParams.get('token')}` }
  const get = async (path) => {
    const response = await fetch(new URL(path, link), { headers })
    assert.equal(response.status, 200, `GET ${path} gave ${response.status}.`)
    return response.text()
  }
  const assets = (await get('/')).match(/\/assets\/[^"]+/g) ?? []
  assert(
    assets.some((path) => path.endsWith('.js')),
    'The page has no script.',
  )
  await Promise.all(assets.map(get))
}

/** From `dsh new` to an installed plugin. `manager` runs npm or pnpm. */
export async function tryNewPlugin(dsh, name, manager) {
  const cwd = join(scratch, 'new plugins', name)
  const call = async (...flags) => JSON.parse(await dsh('call', name, 'who=Ada', ...flags))
  await dsh('new', cwd)
  assert.deepEqual(await call('--plugin', cwd), { greeting: 'Hello, Ada!' })
  await manager(['install'], { cwd })
  // The manual's example of a plugin with a `Config` must compile with nothing more installed.
  const [, example] = /```ts\n(.*?)```/s.exec(readFileSync(join(root, 'docs/services.md'), 'utf8'))
  writeFileSync(join(cwd, 'src/notes.ts'), example)
  await manager(['run', 'typecheck'], { cwd })
  assert.match(await manager(['test'], { cwd }), /1 passed/)
  await manager(['pack'], { cwd })
  await dsh('plugin', 'add', join(cwd, `${name}-0.1.0.tgz`))
  assert.deepEqual(await call(), { greeting: 'Hello, Ada!' })
  await dsh('plugin', 'remove', name)
}

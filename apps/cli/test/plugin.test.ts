import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { create } from 'tar'
import { expect, onTestFinished, test, vi } from 'vitest'
import { workspace } from '../../../test/cli.ts'

vi.setConfig({ testTimeout: 90_000 })

const tool = (answer, head = '') => `${head}
  import { defineTool } from '@deepseek-ai/dsh-tools'
  export default defineTool({ name: 'greet', description: 'Greets.', execute: () => ${answer} })`

/** A workspace whose npm knows one registry, which holds what `publish` puts there and lists what it is asked for. */
async function setUp() {
  const space = workspace()
  const served = new Map()
  const asked = []
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url).slice(1)
    asked.push(path)
    if (path !== 'never-answers') response.writeHead(served.has(path) ? 200 : 404).end(served.get(path) ?? '{}')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  const url = `http://127.0.0.1:${server.address().port}/`
  const env = {
    npm_config_registry: url,
    npm_config_noproxy: '127.0.0.1',
    npm_config_cache: join(space.dir, 'npm-cache'),
    npm_config_userconfig: join(space.dir, 'npmrc'),
  }

  const folder = (manifest, files) => {
    const name = manifest.name.replace(/\W/g, '-')
    space.write(`${name}/package.json`, JSON.stringify({ version: '1.0.0', type: 'module', ...manifest }))
    for (const [file, text] of Object.entries(files)) space.write(`${name}/${file}`, text)
    return name
  }
  const pack = (manifest, files) => {
    const name = folder(manifest, files)
    create({ file: join(space.dir, `${name}.tgz`), cwd: space.dir, gzip: true, sync: true }, [name])
    rmSync(join(space.dir, name), { recursive: true })
    return `${name}.tgz`
  }
  const publish = (manifest, files) => {
    const tarball = pack(manifest, files)
    const versions = { '1.0.0': { ...manifest, version: '1.0.0', dist: { tarball: url + tarball } } }
    served.set(tarball, readFileSync(join(space.dir, tarball)))
    served.set(manifest.name, JSON.stringify({ name: manifest.name, 'dist-tags': { latest: '1.0.0' }, versions }))
  }
  const start = (...args) => space.start(args, { env })
  const dsh = (...args) => start(...args).done
  return {
    ...space,
    asked,
    folder,
    pack,
    publish,
    start,
    dsh,
    add: async (...args) => expect(await dsh('plugin', 'add', ...args)).toMatchObject({ status: 0 }),
    greeting: async (...args) => (await dsh('call', 'greet', ...args)).stdout.trim(),
    list: async () => JSON.parse((await dsh('plugin', 'list', '--json')).stdout),
    stored: () => readdirSync(join(space.dataDir, 'plugins'), { recursive: true }).sort(),
  }
}

test('a folder is copied with its patch, replaced by a later version, and removed', async () => {
  const { dir, write, folder, add, dsh, greeting, list, stored } = await setUp()
  const manifest = {
    name: '@shelf/greet',
    main: 'lib/index.js',
    files: ['lib'],
    dsh: { bundle: { patch: './patch.yml' } },
  }
  const files = {
    'patch.yml': '- insert: [{ id: greet, name: "@shelf/greet", config: { word: Hello } }]',
    'src/index.ts': `export const inject = ['tools']
      export function apply(ctx, { word }: { word: string }) {
        ctx.tools.register({ name: 'greet', description: 'Greets.', execute: () => word })
      }`,
  }
  await add(`./${folder(manifest, files)}`)
  rmSync(join(dir, '-shelf-greet'), { recursive: true })
  expect(await greeting()).toBe('Hello')
  expect(await greeting('--patch', write('mine.yml', '- { id: greet, config: { word: Hi } }'))).toBe('Hi')

  const count = stored().length
  await add(`./${folder({ ...manifest, version: '2.0.0' }, files)}`)
  expect(await list()).toMatchObject([{ name: '@shelf/greet', version: '2.0.0' }])
  expect(stored()).toHaveLength(count)

  expect(await dsh('plugin', 'remove', '@shelf/greet')).toMatchObject({ status: 0 })
  expect(stored()).toEqual([])
  expect(await dsh('call', 'greet')).toMatchObject({ status: 1 })
})

test('links that lead back into a folder are not copied', async () => {
  const { dir, folder, add, stored } = await setUp()
  const name = folder({ name: 'greet' }, { 'index.js': tool('1'), 'a/one.txt': '', 'b/two.txt': '' })
  const links = { self: '.', 'a/up': '..', 'a/b': '../b', 'b/a': '../a' }
  for (const [link, target] of Object.entries(links)) {
    symlinkSync(join(dir, name, link, '..', target), join(dir, name, link), 'junction')
  }
  await add(`./${name}`)
  expect(stored().filter((path) => path.endsWith('.txt'))).toHaveLength(4)
})

test('a working copy stands in for the installed plugin, and neither loads twice', async () => {
  const { folder, add, dsh } = await setUp()
  const version = (word) =>
    folder({ name: '@shelf/greet' }, { 'index.js': `export const apply = () => console.log('${word}')` })
  await add(`./${version('installed')}`)
  expect((await dsh('tools', `--plugin=./${version('edited')}`)).stderr).toBe('edited\n')
  expect((await dsh('tools', '--plugin=@shelf/greet')).stderr).toBe('installed\n')
})

test('a registry is asked for nothing that the host provides, at any depth', async () => {
  const { publish, add, greeting, asked } = await setUp()
  const host = { '@deepseek-ai/dsh-tools': '^0.1.0-rc.6', '@x/dsh': '*', '@deepseek-ai/schemastery': '^3' }
  const peers = { cordis: '^4', '@deepseek-ai/cordis': '^4', '@x/fs': '*' }
  publish(
    { name: 'deep', dependencies: host, peerDependencies: peers },
    { 'index.js': 'export { textOf } from "@x/dsh"' },
  )
  publish({ name: 'words', dependencies: { deep: '^1', ...host } }, { 'index.js': 'export * from "deep"' })
  publish({ name: 'peer' }, { 'index.js': 'export default "Hello"' })
  publish(
    {
      name: 'greet',
      dependencies: { words: '^1', ...host },
      peerDependencies: { ...peers, peer: '^1', extra: '^1', '@deepseek-ai/dsh-session': '*' },
      peerDependenciesMeta: { extra: { optional: true } },
      devDependencies: { vitest: '*' },
    },
    { 'index.js': tool('textOf([{ type: "text", text }])', 'import { textOf } from "words"; import text from "peer"') },
  )
  await add('greet@^1')
  expect(await greeting()).toBe('Hello')
  expect(new Set(asked.map((path) => path.replace('.tgz', '')))).toEqual(new Set(['greet', 'words', 'deep', 'peer']))
})

test('an unknown @x package is never fetched', async () => {
  const { publish, pack, dsh, asked } = await setUp()
  publish({ name: 'words', dependencies: { '@x/unknown': '*' } }, {})
  const sources = [
    '@x/unknown',
    pack({ name: 'direct', dependencies: { '@x/unknown': '*' } }, {}),
    pack({ name: 'indirect', dependencies: { words: '*' } }, {}),
  ]
  for (const source of sources)
    expect((await dsh('plugin', 'add', source)).stderr).toMatch(/@x\/unknown.*never fetched/)
  expect(asked.filter((path) => path.includes('@x'))).toEqual([])
})

test('a git URL installs at its tag, and is built only with --allow-scripts', async () => {
  const { dir, folder, add, dsh, greeting } = await setUp()
  const repository = join(dir, folder({ name: 'greet' }, { 'src/index.ts': tool('"tagged" as string') }))
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: repository,
      stdio: 'pipe',
    })
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'First'], ['tag', 'v1'], ['mv', 'src', 'parts']])
    git(...args)
  folder(
    { name: 'greet', scripts: { prepare: 'node build.js' } },
    {
      'build.js': `import fs from 'node:fs'; fs.writeFileSync('index.js', ${JSON.stringify(tool('"built"'))})`,
    },
  )
  for (const args of [
    ['add', '.'],
    ['commit', '-m', 'Second'],
  ])
    git(...args)
  const url = `git+${pathToFileURL(repository)}`

  await add(`${url}#v1`)
  expect(await dsh('plugin', 'add', url)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--allow-scripts'),
  })
  expect(await greeting()).toBe('tagged')
  await add(url, '--allow-scripts')
  expect(await greeting()).toBe('built')
})

test('install scripts run only when asked', async () => {
  const { dir, pack, publish, add } = await setUp()
  const marking = (name) => ({
    'mark.cjs': `require('fs').appendFileSync(${JSON.stringify(join(dir, 'ran'))}, '${name} ')`,
  })
  const scripts = { postinstall: 'node mark.cjs' }
  publish({ name: 'words', scripts }, marking('words'))
  const tarball = pack(
    { name: 'greet', scripts, dependencies: { words: '*' } },
    { 'index.js': tool('"Hi"'), ...marking('greet') },
  )
  await add(tarball)
  expect(existsSync(join(dir, 'ran'))).toBe(false)
  await add(tarball, '--allow-scripts')
  expect(readFileSync(join(dir, 'ran'), 'utf8')).toBe('words greet ')
})

test('a failed install changes nothing, and says why', async () => {
  const { write, dataDir, pack, add, dsh, greeting, stored } = await setUp()
  const fails = async (source, cause) => {
    const { status, stderr } = await dsh('plugin', 'add', source)
    expect([status > 0, stderr]).toEqual([true, expect.stringMatching(cause)])
  }
  await fails('absent', /404/)
  expect(existsSync(dataDir)).toBe(false)

  await add(pack({ name: 'greet' }, { 'index.js': tool('"first"') }))
  const before = stored()
  await fails(
    pack({ name: 'greet' }, { 'index.js': 'throw new Error("Out of tea")' }),
    /greet.index\.js:1.*Out of tea/s,
  )
  await fails(pack({ name: 'greet' }, { 'index.js': 'process.exit(0)' }), /ended the process/)
  await fails(pack({ name: 'greet', dependencies: { absent: '*' } }, {}), /404.*absent/)
  await fails(pack({ name: 'library' }, { 'index.js': 'export const a = 1' }), /neither a plugin nor a tool/)
  await fails(pack({ name: 'a/../../b' }, {}), /needs a "name"/)
  await fails(write('damaged.tgz', 'not a tarball'), /not installed/)
  await fails('./nowhere', /no file or folder/)
  expect(stored()).toEqual(before)
  expect(await greeting()).toBe('first')
})

test.skipIf(process.platform === 'win32')('Ctrl-C leaves nothing behind', async () => {
  const { dataDir, start, asked } = await setUp()
  const { child, done } = start('plugin', 'add', 'never-answers')
  await vi.waitUntil(() => asked.length, 60_000)
  child.kill('SIGINT')
  expect(await done).toMatchObject({ status: 130 })
  expect(existsSync(dataDir)).toBe(false)
})

test('a plugin that needs settings is tried with them', async () => {
  const { write, pack, add, dsh } = await setUp()
  const config =
    'import z from "@deepseek-ai/schemastery"; export const Config = z.object({ word: z.string().required() })'
  const tarball = pack({ name: 'greet' }, { 'index.js': tool('"Hi"', config) })
  expect((await dsh('plugin', 'add', tarball)).stderr).toMatch(/config\.word.*--patch/s)
  await add(tarball, '--patch', write('mine.yml', '- { id: greet, config: { word: Hi } }'))
})

test.each([
  ['code', (folder) => writeFileSync(join(folder, 'index.js'), 'export {')],
  ['manifest', (folder) => writeFileSync(join(folder, 'package.json'), '{')],
  ['folder', (folder) => rmSync(folder, { recursive: true })],
  ['record', (folder) => writeFileSync(join(folder, '../../greet.json'), '{')],
])('a plugin whose %s is broken stops commands, and can be removed', async (_, damage) => {
  const { pack, add, dsh, list, stored } = await setUp()
  await add(pack({ name: 'greet' }, { 'index.js': tool('"Hi"') }))
  damage((await list())[0].folder)
  expect(await dsh('tools')).toMatchObject({ stdout: '', stderr: expect.stringContaining('dsh plugin remove greet') })
  expect(await dsh('plugin', 'remove', 'greet')).toMatchObject({ status: 0 })
  expect(stored()).toEqual([])
})

test('wrong usage is refused', async () => {
  const { dsh } = await setUp()
  for (const args of [[], ['add'], ['remove', 'absent'], ['add', '@deepseek-ai/dsh-tools']])
    expect(await dsh('plugin', ...args)).toMatchObject({ status: 2, stdout: '' })
})

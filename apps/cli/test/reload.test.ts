import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it, onTestFinished, vi } from 'vitest'
import { workspace } from '../../../test/cli.ts'
import { createDsh } from '../dist/index.js'

const toolSource = (body, name = 'word') => `import { defineTool } from '@x/dsh-tools'
export default defineTool({ name: '${name}', description: '', execute: ${body} })`
const policySource = (extra = '') => `export const inject = ['tools']
export async function apply(ctx) {
  ${extra}
  ctx.tools.guard((exec) => (exec.name === 'word' ? 'by policy' : undefined))
}`
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 })

async function watching(files, plugins, patch = []) {
  const space = workspace(files)
  const logs = []
  const inSpace = (names) => names.map((name) => join(space.dir, name))
  const ctx = await createDsh({
    plugins: inSpace(plugins),
    patch: inSpace(patch),
    watch: true,
    keepGoing: true,
    log: (line) => logs.push(line),
  })
  onTestFinished(() => ctx.fiber.dispose())
  const word = () => ctx.tools.execute('word').catch((error) => error.message)
  const status = (id) => ctx.host.plugins().find((plugin) => plugin.id === id)
  /** Saves a file and waits until the host has acted on it. */
  const save = (name, text) =>
    new Promise((resolve) => {
      ctx.once('host/change', resolve)
      space.write(name, text)
    })
  return { ...space, ctx, logs, word, status, save }
}

it('reloads a plugin and its imports, however the editor saves', async () => {
  const main = `import { word } from './lib/word.js'\n${toolSource('() => word')}`
  const { write, dir, word } = await watching({ 'p.ts': main, 'lib/word.ts': "export const word = 'one'" }, ['p.ts'])
  for (const next of ['two', 'three']) {
    renameSync(write('lib/.word.swp', `export const word = '${next}'`), join(dir, 'lib/word.ts'))
    await eventually(async () => expect(await word()).toBe(next))
  }
  write('p.ts', `import { word } from './later'\n${toolSource('() => word')}`)
  await eventually(async () => expect(await word()).toBe('three'))
  write('later.ts', "export const word = 'four'")
  await eventually(async () => expect(await word()).toBe('four'))
})

it.each([
  ['const a = 1\nconst = 2', /p\.ts:2:7/],
  ["export function apply() {\n  throw new Error('no')\n}", /p\.ts:2:9/],
  ["export const inject = ['db']\nexport function apply() {}", /no plugin provides: db/],
])('keeps the last good version through a broken edit (%#)', async (broken, message) => {
  const { save, word, status, logs } = await watching({ 'p.ts': toolSource("() => 'good'") }, ['p.ts'])
  await save('p.ts', broken)
  await eventually(() => expect(logs.join('')).toMatch(message))
  expect([await word(), status('p').state]).toEqual(['good', 'stale'])
  await save('p.ts', toolSource("() => 'mended'"))
  await eventually(async () => expect([await word(), status('p').state]).toEqual(['mended', 'active']))
})

it('reloads a patch, and keeps the last good one', async () => {
  const source =
    "export const inject = ['tools']\nexport const apply = (ctx, { text }) => void ctx.tools.register({ name: 'word', description: '', execute: () => text })"
  const patch = (text) => `- insert:\n    - { id: p, name: ./p.ts, config: { text: ${text} } }\n`
  const { ctx, write, word } = await watching({ 'p.ts': source, 'cordis.yml': patch('one') }, [], ['cordis.yml'])
  write('cordis.yml', patch('two'))
  await eventually(async () => expect(await word()).toBe('two'))
  write('cordis.yml', '- id: nope\n')
  await eventually(() => expect(ctx.host.configProblem).toMatch(/cordis\.yml:1: no row/))
  expect(await word()).toBe('two')
  write('cordis.yml', '[]')
  await eventually(async () => expect(await word()).toMatch(/Unknown tool/))
})

it('lets a call in flight finish, and keeps the later plugin the winner', async () => {
  const slow = toolSource(
    "async (_, ctx) => { await globalThis.gate; return (await ctx.fs.stat('.')).isDirectory }",
    'slow',
  )
  const { ctx, save, word } = await watching(
    { 'slow.ts': slow, 'a.ts': toolSource("() => 'a'"), 'b.ts': toolSource("() => 'b'") },
    ['slow.ts', 'a.ts', 'b.ts'],
  )
  let open = () => {}
  globalThis.gate = new Promise((resolve) => {
    open = resolve
  })
  const running = ctx.tools.execute('slow')
  await save('slow.ts', toolSource('() => false', 'slow'))
  await save('a.ts', toolSource("() => 'a again'"))
  open()
  expect([await running, await word()]).toEqual([true, 'b'])
})

it('leaves no listener, timer or tool behind after a hundred reloads', async () => {
  const source = (n) => `export const inject = ['tools']
export function apply(ctx) {
  ctx.tools.register({ name: 'word_${n}', description: '', execute: () => ${n} })
  ctx.on('tools/pre-execute', (exec, next) => next())
  const timer = setInterval(() => {}, 1000)
  return () => clearInterval(timer)
}`
  const { dir, write } = workspace({ 'p.ts': source(0) })
  const ctx = await createDsh({ plugins: [join(dir, 'p.ts')], log: () => {} })
  onTestFinished(() => ctx.fiber.dispose())
  const census = () => [
    ctx.tools.list().length,
    Object.values(ctx.events._hooks).flat().length,
    ctx.registry.size,
    ctx.fiber.getEffects().length,
  ]
  const timers = () => process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length
  const [before, timersBefore] = [census(), timers()]
  for (let n = 1; n <= 100; n++) await ctx.host.reload([write('p.ts', source(n))])
  expect([census(), await ctx.tools.execute('word_100')]).toEqual([before, 100])
  // The test runner has a few timers of its own.
  expect(timers()).toBeLessThan(timersBefore + 5)
})

it('lets no call past a policy while it reloads', async () => {
  const { ctx, write, word } = await watching({ 'p.ts': toolSource("() => 'ran'"), 'policy.ts': policySource() }, [
    'p.ts',
    'policy.ts',
  ])
  let isDone = false
  const file = write('policy.ts', policySource('await new Promise((resolve) => setTimeout(resolve, 50))'))
  void ctx.host.reload([file]).then(() => {
    isDone = true
  })
  const outcomes = []
  while (!isDone) {
    outcomes.push(word())
    await new Promise(setImmediate)
  }
  expect(new Set(await Promise.all(outcomes))).toEqual(new Set(['word was denied: by policy']))
})

it.each([
  ['has a syntax error', { 'x.ts': policySource('const = 1') }],
  ['throws', { 'x.ts': policySource("throw new Error('no')") }],
  ['waits for a service', { 'x.ts': policySource().replace("'tools'", "'tools', 'db'") }],
  ['seems to hold only tools, and fails', { 'x.ts': toolSource('oops(') }],
  ['is missing', {}],
])('denies every call while a plugin %s, until a person decides', async (_, files) => {
  const { ctx, word, status } = await watching({ 'p.ts': toolSource("() => 'ran'"), ...files }, ['p.ts', 'x.ts'])
  expect([await word(), status('x').blocksCalls]).toEqual([expect.stringContaining('plugin "x" is not running'), true])
  ctx.host.waive('x')
  expect(await word()).toBe('ran')
})

it('follows a folder that is made anew, and an import that happens late', async () => {
  const source = (word) => toolSource(`async () => '${word}' + (await import('./parts/late.ts')).mark`)
  const files = { 'mine/p.ts': source('one'), 'mine/parts/late.ts': "export const mark = '!'" }
  const { ctx, dir, write, word, status } = await watching(files, ['mine/p.ts'])
  expect(await word()).toBe('one!')
  await eventually(async () => {
    write('mine/parts/late.ts', "export const mark = '?'")
    await new Promise((resolve) => setTimeout(resolve, 100))
    expect(await word()).toBe('one?')
  })
  rmSync(join(dir, 'mine'), { recursive: true })
  await eventually(() => expect(status('p').state).toBe('stale'))
  write('mine/parts/late.ts', files['mine/parts/late.ts'])
  write('mine/p.ts', source('two'))
  await eventually(async () => expect([await word(), ctx.host.problems()]).toEqual(['two!', undefined]))
})

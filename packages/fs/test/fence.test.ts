import { AsyncResource } from 'node:async_hooks'
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { workspace } from './workspace.ts'

const DENIED = { isError: true, error: { code: 'DENIED' } }
const SECRET = '../outside/secret.txt'
const answering = (answer) => ({ approve: vi.fn(() => answer) })
const read = (path) => (ctx) => ctx.fs.readText(path)
const write = (path) => (ctx) => ctx.fs.writeText(path, 'new')

describe('a path outside the workspace', () => {
  test.each(['realPath', 'readdir', 'readdirRecursive', 'stat', 'readBytes', 'readText', 'writeText', 'openFolder'])(
    'is refused by %s',
    async (method) => {
      const { run } = await workspace()
      const rest = method === 'writeText' ? ['new'] : []
      expect(await run((ctx) => ctx.fs[method]('../outside', ...rest))).toMatchObject(DENIED)
    },
  )

  test.each([SECRET, 'sub/../../outside/secret.txt', 'none/../../outside/secret.txt', '../work-2/c.txt', '../none'])(
    'is refused as %s',
    async (path) => {
      expect(await (await workspace()).run((ctx) => ctx.fs.realPath(path))).toMatchObject(DENIED)
    },
  )

  test('is refused to a client, and open to a person and to a plugin itself', async () => {
    const { run, fs } = await workspace()
    expect(await run(read(SECRET), { caller: 'client' })).toMatchObject(DENIED)
    expect((await run(read(SECRET), { caller: 'person' })).value).toBe('outside/secret.txt')
    expect(await fs.readText(SECRET)).toBe('outside/secret.txt')
  })

  test("is refused when it is the call's own folder", async () => {
    const { run, at } = await workspace()
    expect(await run(read('secret.txt'), { cwd: at('outside') })).toMatchObject(DENIED)
  })

  test('is open under a configured root, which replaces the default', async () => {
    const { run } = await workspace({ roots: ['../outside'] })
    expect((await run(read(SECRET))).isError).toBe(false)
    expect(await run(read('a.txt'))).toMatchObject(DENIED)
  })

  test('can be tested for without asking', async () => {
    const input = answering('allowed-once')
    const { value } = await (await workspace()).run(
      (ctx) => Promise.all(['a.txt', SECRET].map((path) => ctx.fs.allows(path))),
      input,
    )
    expect(value).toEqual([true, false])
    expect(input.approve).not.toHaveBeenCalled()
  })
})

describe('the fence follows a body', () => {
  const later = (work) => new Promise((resolve) => setTimeout(() => resolve(work())))

  test("through its plugin's ctx, a timer, and a service kept from before", async () => {
    const { run, fs } = await workspace()
    expect(await run((_, outer) => outer.fs.readText(SECRET))).toMatchObject(DENIED)
    expect(await run((_, outer) => later(() => outer.fs.readText(SECRET)))).toMatchObject(DENIED)
    expect(await run(() => fs.readText(SECRET))).toMatchObject(DENIED)
  })

  test('into a nested call', async () => {
    const { run, argumentsFor } = await workspace()
    expect(await run((_, outer) => outer.tools.execute('probe', argumentsFor(read(SECRET))))).toMatchObject(DENIED)
  })

  test('after its call has ended', async () => {
    const { run } = await workspace()
    let kept = []
    await run(async (ctx, outer) => {
      kept = [ctx.fs, outer.fs.walk('../outside'), await outer.fs.openFolder('.')]
    })
    for (const use of [() => kept[0].readText(SECRET), () => kept[1].next(), () => kept[2].readBytes(SECRET)]) {
      await expect(use()).rejects.toThrow()
    }
  })

  test("while a person's call runs beside it", async () => {
    const { run } = await workspace()
    const body = (_, outer) => later(() => outer.fs.readText(SECRET))
    const results = await Promise.all(['person', 'model', 'person'].map((caller) => run(body, { caller })))
    expect(results.map(({ isError }) => isError)).toEqual([false, true, false])
  })
})

describe.skipIf(process.platform === 'win32')('links', () => {
  test('that lead out are refused, and those that stay in are followed', async () => {
    const { run, link } = await workspace()
    link('work/file', SECRET)
    link('work/folder', '../outside')
    link('work/inner', 'sub')
    for (const body of [read('file'), write('file'), read('folder/secret.txt'), write('folder/new/e.txt')]) {
      expect(await run(body)).toMatchObject(DENIED)
    }
    expect((await run(read('inner/b.txt'))).value).toBe('work/sub/b.txt')
  })

  test('that dangle cannot make a file outside', async () => {
    const { run, link, at } = await workspace()
    link('work/dangling', '../outside/new')
    link('work/chain', 'dangling')
    link('work/deep', '../outside/deep')
    link('work/up', 'deep/../new')
    for (const path of ['dangling', 'dangling/e.txt', 'chain', 'up'])
      expect(await run(write(path))).toMatchObject(DENIED)
    expect(existsSync(at('outside/new'))).toBe(false)
  })

  test('that loop are an error', async () => {
    const { run, link } = await workspace()
    link('work/loop', 'loop/loop')
    expect((await run(write('loop'))).error.message).toContain('loop of symbolic links')
  })

  test('may name a root', async () => {
    const { link, at } = await workspace()
    link('alias', 'outside')
    const { run, fs } = await workspace({ roots: [at('alias')] })
    expect(fs.roots).toEqual([at('outside')])
    expect((await run(read(at('alias/secret.txt')))).value).toBe('outside/secret.txt')
  })

  test('put in place while a person decides are asked about afresh', async () => {
    const { run, link, at } = await workspace()
    const approve = vi.fn().mockReturnValue('rejected')
    approve.mockImplementationOnce(() => {
      rmSync(at('work-2/c.txt'))
      link('work-2/c.txt', SECRET)
      return 'allowed-once'
    })
    expect(await run(read('../work-2/c.txt'), { approve })).toMatchObject(DENIED)
    expect(approve.mock.calls[1][0].reason).toContain(at('outside/secret.txt'))
  })

  test('and dots lead out by no path, through the service or an open folder', async () => {
    const { run, link, at } = await workspace()
    link('work/out', '../outside')
    link('work/sub/up', '..')
    link('work/secret.txt', SECRET)
    link('work/sub/gone', '../out/deep/../gone')
    const parts = fc.constantFrom('..', '.', '', 'sub', 'up', 'out', 'outside', 'deep', 'work', 'data', 'gone')
    const names = fc.constantFrom('secret.txt', 'keys.json', 'a.txt', 'gone')
    await fc.assert(
      fc.asyncProperty(fc.array(parts, { maxLength: 4 }), names, async (folders, name) => {
        const path = [at('work'), ...folders, name].join('/')
        fc.pre(join(path).startsWith(at('/')))
        const fast = await run(async (ctx) => {
          const folder = await ctx.fs.openFolder('.')
          await folder.stat(at('work/a.txt'))
          return Buffer.from(await folder.readBytes(path)).toString()
        })
        expect(fast.value).toBe((await run(read(path))).value)
        expect(fast.value ?? '').not.toMatch(/^outside|^work\/data/)
        await run((ctx) => ctx.fs.writeText(`${path}/../gone/x`, ''))
      }),
      { numRuns: 200 },
    )
    expect(readdirSync(at('outside'), { recursive: true })).toHaveLength(3)
    expect(readdirSync(at('work/data'))).toEqual(['keys.json'])
  })
})

describe('an approval', () => {
  test('covers what is under its path, for that call and its nested calls only', async () => {
    const { run, argumentsFor, at } = await workspace()
    const input = answering('allowed-once')
    const nested = argumentsFor(read('../outside/deep/d.txt'))
    await run((ctx) => ctx.fs.readdir('../outside').then(() => ctx.tools.execute('probe', nested)), input)
    expect(input.approve.mock.calls).toMatchObject([[{ subject: `read ${at('outside')}` }]])
    expect(await run(read(SECRET))).toMatchObject(DENIED)
  })

  test('to read is none to write', async () => {
    const { run, at } = await workspace()
    const approve = ({ subject }) => (subject.startsWith('read') ? 'allowed-once' : 'rejected')
    const { error } = await run((ctx) => read(SECRET)(ctx).then(() => write(SECRET)(ctx)), { approve })
    expect(error.message).toContain('the user rejected it')
    expect(readFileSync(at('outside/secret.txt'), 'utf8')).toBe('outside/secret.txt')
  })

  test('for the conversation is remembered for that path alone', async () => {
    const { run } = await workspace()
    const grants = new Set()
    await run(read(SECRET), { grants, ...answering('allowed-session') })
    expect((await run(read(SECRET), { grants })).isError).toBe(false)
    expect(await run(read('../work-2/c.txt'), { grants })).toMatchObject(DENIED)
  })
})

describe('the data folder', () => {
  test('is closed, even inside a root', async () => {
    const { run } = await workspace()
    for (const body of [read('data/keys.json'), write('data/new'), write('DATA/new')]) {
      expect((await run(body)).error.message).toContain('holds keys and logins')
    }
  })

  test('is left out of a walk, also of an approved parent', async () => {
    const { run, at } = await workspace()
    const onSkip = vi.fn()
    const { value } = await run((ctx) => ctx.fs.readdirRecursive('..', { onSkip }), answering('allowed-once'))
    expect(value.map(({ name }) => name)).toContain('secret.txt')
    expect(value.map(({ name }) => name)).not.toContain('keys.json')
    expect(onSkip.mock.calls).toMatchObject([[at('work/data'), { code: 'EACCES' }]])
  })

  test('opens when a person approves it by name', async () => {
    const { run } = await workspace()
    expect((await run(read('data/keys.json'), answering('allowed-once'))).value).toBe('work/data/keys.json')
  })
})

describe('with no call in sight', () => {
  test("a plugin's own queue stays within the roots, and is told how to pass the call", async () => {
    const { at, tools, run } = await workspace()
    const queue = []
    const timer = setInterval(() => queue.shift()?.(), 1)
    onTestFinished(() => clearInterval(timer))
    const queued = (work) => new Promise((resolve) => queue.push(() => resolve(work())))
    const secret = at('outside/secret.txt')
    expect((await run((_, plugin) => queued(() => plugin.fs.readText('a.txt')))).value).toBe('work/a.txt')
    expect((await run((_, plugin) => queued(() => plugin.fs.readText(secret)))).error.message).toContain(
      "the body's own ctx",
    )
    const approve = () => 'allowed-once'
    expect((await run((own) => queued(() => own.fs.readText(secret)), { approve })).value).toBe('outside/secret.txt')

    tools.register({ name: 'peek', description: '', execute: (_, ctx) => ctx.fs.readText(secret) })
    expect(await run((_, plugin) => queued(() => plugin.tools.execute('peek')))).toMatchObject(DENIED)
  })

  test("a loop that a person's call started does not lend that trust to a model's", async () => {
    const { at, run } = await workspace()
    const loops = []
    await run(() => loops.push(new AsyncResource('loop')), { caller: 'person' })
    expect(
      await run((_, plugin) => loops[0].runInAsyncScope(() => plugin.fs.readText(at('outside/secret.txt')))),
    ).toMatchObject(DENIED)
  })

  test('a plugin reads what it likes as it starts, and one with no tools at any time', async () => {
    const { at, tools } = await workspace()
    const read = []
    const apply = async (ctx) => {
      ctx.tools.register({ name: 'own', description: '', execute() {} })
      read.push(await ctx.fs.readText(at('outside/secret.txt')))
    }
    await tools.ctx.plugin({ inject: ['tools', 'fs'], apply })
    const toolless = await tools.ctx.plugin({ inject: ['fs'], apply() {} })
    read.push(await toolless.ctx.fs.readText(at('outside/secret.txt')))
    expect(read).toEqual(['outside/secret.txt', 'outside/secret.txt'])
  })
})

test("a call with a user is always fenced, and a call's own roots replace the global ones", async () => {
  const { at, run } = await workspace()
  const readAs = (path, input) => run((ctx) => ctx.fs.readText(at(path)), { caller: 'person', ...input })
  expect(await readAs('outside/secret.txt', { user: { id: 'ada' } })).toMatchObject(DENIED)
  expect((await readAs('work-2/c.txt', { roots: [at('work-2')] })).value).toBe('work-2/c.txt')
  expect(await readAs('work/a.txt', { roots: [at('work-2')] })).toMatchObject(DENIED)
})

import { execFileSync } from 'node:child_process'
import { chmodSync, lstatSync, readdirSync, rmSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { Context } from '@deepseek-ai/cordis'
import { describe, expect, test, vi } from 'vitest'
import { FileSystem } from '../src/index.ts'
import { workspace } from './workspace.ts'

test('readdir lists one folder', async () => {
  const { fs, at } = await workspace()
  expect(await fs.readdir('.')).toContainEqual({
    name: 'sub',
    path: at('work/sub'),
    isDirectory: true,
    isFile: false,
    isSymbolicLink: false,
  })
})

test('a walk gives a folder before its subfolders, and enters only where it is told to', async () => {
  const { fs } = await workspace()
  const names = async (options) => (await fs.readdirRecursive('../outside', options)).map(({ name }) => name)
  expect(await names()).toEqual(['deep', 'secret.txt', 'd.txt'])
  expect(await names({ enter: () => false })).toEqual(['deep', 'secret.txt'])
})

test('a subfolder that cannot be read fails a walk, unless onSkip is given', async () => {
  const { fs, at } = await workspace()
  const enter = ({ path }) => rmSync(path, { recursive: true })
  const onSkip = vi.fn()
  await fs.readdirRecursive('../outside', { enter, onSkip })
  expect(onSkip.mock.calls).toMatchObject([[at('outside/deep'), { code: 'ENOENT' }]])
  const walk = fs.walk('.', { enter })
  await walk.next()
  await expect(walk.next()).rejects.toThrow('ENOENT')
  await expect(fs.readdirRecursive('none', { onSkip })).rejects.toThrow('ENOENT')
})

test('endless reading lets other work run, and stops when the call is cancelled', async () => {
  const { run, at } = await workspace()
  const controller = new AbortController()
  const readForever = async (folder) => {
    setImmediate(() => controller.abort())
    for (;;) await folder.readBytes(at('work/a.txt'))
  }
  let reading = Promise.resolve()
  const body = (ctx) => {
    reading = ctx.fs.openFolder('.').then(readForever)
    return reading
  }
  expect((await run(body, { signal: controller.signal })).error.code).toBe('ABORTED')
  await expect(reading).rejects.toThrow()
})

test('text is written to a new folder, and read back without its byte order mark', async () => {
  const { fs, at } = await workspace()
  await fs.writeText('新的/文件 1.md', '\uFEFF你好\r\n')
  expect(await fs.readText('新的/文件 1.md')).toBe('你好\r\n')
  expect(await fs.stat('新的/文件 1.md')).toMatchObject({ size: 11, isFile: true, isDirectory: false })
  expect(readdirSync(at('work/新的'))).toEqual(['文件 1.md'])
})

test('a large file is read whole, and writes that race leave one of them whole', async () => {
  const { fs } = await workspace()
  const texts = ['a', 'b'].map((letter) => letter.repeat(2 ** 21))
  await Promise.allSettled(texts.map((text) => fs.writeText('big', text)))
  expect(texts.includes(await fs.readText('big'))).toBe(true)
})

test('a failed write leaves the file as it was', async () => {
  const { fs, at } = await workspace()
  await expect(fs.writeBytes('sub/b.txt', 5)).rejects.toThrow()
  expect(await fs.readText('sub/b.txt')).toBe('work/sub/b.txt')
  expect(readdirSync(at('work/sub'))).toEqual(['b.txt'])
})

test("paths start from the call's folder, or from home", async () => {
  const { run, fs, at } = await workspace()
  expect((await run((ctx) => ctx.fs.readText('b.txt'), { cwd: at('work/sub') })).value).toBe('work/sub/b.txt')
  expect(await fs.realPath('~')).toBe(await fs.realPath(homedir()))
  expect(await fs.realPath('~a')).toBe(at('work/~a'))
})

test.each([
  ['no path', undefined, 'needs a path as a string'],
  ['a null character', 'a\0b', 'null character'],
  ['a very long path', 'a/'.repeat(50_000), 'at most 4096 characters'],
  ['a folder', 'sub', 'not a regular file'],
])('%s is a clear error', async (_, path, message) => {
  const { fs } = await workspace()
  await expect(fs.readText(path)).rejects.toThrow(message)
  await expect(fs.writeText(path, '')).rejects.toThrow(message)
})

test('a provider that has only the basic methods gets openFolder from them', async () => {
  const { fs, at } = await workspace()
  class Basic extends FileSystem {}
  for (const method of ['realPath', 'walk', 'stat', 'readBytes'])
    Basic.prototype[method] = (...args) => fs[method](...args)
  const folder = await new Basic(new Context()).openFolder('sub')
  const { value: entries } = await folder.walk().next()
  expect(entries[0].path).toBe(at('work/sub/b.txt'))
  expect(await folder.readBytes(entries[0].path)).toHaveLength((await folder.stat(entries[0].path)).size)
})

describe.skipIf(process.platform === 'win32')('on POSIX', () => {
  test('a walk lists a link and does not follow it', async () => {
    const { fs, link } = await workspace()
    link('work/sub/up', '..')
    const entries = await fs.readdirRecursive('sub')
    expect(entries).toMatchObject([{ name: 'b.txt' }, { name: 'up', isSymbolicLink: true, isDirectory: false }])
  })

  test("a write goes through a link, and keeps the file's permissions", async () => {
    const { fs, link, at } = await workspace()
    link('work/alias', 'a.txt')
    chmodSync(at('work/a.txt'), 0o775)
    await fs.writeText('alias', 'new')
    expect(await fs.readText('a.txt')).toBe('new')
    expect(lstatSync(at('work/alias')).isSymbolicLink()).toBe(true)
    expect(statSync(at('work/a.txt')).mode & 0o777).toBe(0o775)
  })

  test.runIf(process.getuid?.() > 0)('a read-only file is not replaced', async () => {
    const { fs, at } = await workspace()
    chmodSync(at('work/a.txt'), 0o444)
    await expect(fs.writeText('a.txt', 'new')).rejects.toThrow('EACCES')
  })

  test('a pipe is refused and not waited on', async () => {
    const { fs, at } = await workspace()
    execFileSync('mkfifo', [at('work/pipe')])
    await expect(fs.readBytes(at('work/pipe'))).rejects.toThrow('not a regular file')
  })
})

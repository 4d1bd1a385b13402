import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { applyEdit } from '../src/files/text.ts'
import { setUp } from './setup.ts'

const failsWith = (promise, code) => expect(promise).rejects.toMatchObject({ code })

function asModel(ctx, work, approve?) {
  ctx.tools.register({ name: 'work', description: 'Works on files.', execute: () => work(ctx.fs) })
  return ctx.tools.execute({ name: 'work', caller: 'model', approve })
}

test('a target is written, read, listed and edited', async () => {
  const { ctx, dir } = await setUp()
  const { fs } = ctx
  const note = await fs.resolve('笔记/a.md')
  expect(note).toEqual({ targetKey: join(dir, '笔记/a.md'), displayPath: join(dir, '笔记/a.md') })
  expect(await fs.stat(note)).toBeUndefined()
  const { version, ...written } = await fs.writeText(note, 'one\r\ntwo', { kind: 'createIfAbsent' })
  expect(written).toEqual({ operation: 'create', before: null, after: 'one\ntwo' })
  expect(await fs.stat(note)).toEqual({ version, type: 'file', size: 8 })
  expect(await fs.editText(note, { oldString: 'two', newString: '$&\n3' }, { version })).toMatchObject({
    before: 'one\ntwo',
    after: 'one\n$&\n3',
  })
  expect(await fs.readText(note)).toBe('one\r\n$&\r\n3')

  const folder = await fs.resolve('.', { cwd: '笔记' })
  expect(await fs.listDir(folder)).toMatchObject([{ name: 'a.md', type: 'file', size: 10, target: note }])
  expect(fs.contains(folder, note)).toBe(true)
  expect(fs.contains(folder, await fs.resolve('笔记2'))).toBe(false)
})

test('paths work as before, and unloading takes the added methods away', async () => {
  const { ctx, fiber } = await setUp()
  await ctx.fs.writeText('a.txt', 'abc')
  expect(await ctx.fs.stat('a.txt')).toMatchObject({ isFile: true, size: 3 })
  await fiber.dispose()
  expect(ctx.fs.resolve).toBeUndefined()
  expect(await ctx.fs.readText('a.txt')).toBe('abc')
})

test('each failure has its code, and leaves the file alone', async () => {
  const { ctx, dir } = await setUp()
  const { fs } = ctx
  writeFileSync(join(dir, 'text'), 'a a')
  writeFileSync(join(dir, 'latin'), Buffer.from([0xe9, 0x61]))
  const [text, latin, absent, folder] = await Promise.all(
    ['text', 'latin', 'absent', '.'].map((path) => fs.resolve(path)),
  )
  await failsWith(fs.readText(absent), 'FS_NOT_FOUND')
  await failsWith(fs.readText(folder), 'FS_NOT_REGULAR_FILE')
  await failsWith(fs.listDir(text), 'FS_NOT_DIRECTORY')
  await failsWith(fs.readBytes(text, undefined, 2), 'FS_TOO_LARGE')
  await failsWith(fs.editText(latin, { oldString: 'a', newString: 'b' }), 'FS_NOT_TEXT')
  await failsWith(fs.editText(text, { oldString: 'a', newString: 'b' }), 'FS_AMBIGUOUS_EDIT')
  await failsWith(fs.editText(text, { oldString: '', newString: 'b' }), 'FS_EDIT_NOT_FOUND')
  await failsWith(fs.writeText(text, 'b', { kind: 'createIfAbsent' }), 'FS_NOT_OBSERVED')
  await failsWith(fs.writeText(text, 'b', { kind: 'replaceIfVersion', version: 'old' }), 'FS_STALE_VERSION')
  await failsWith(fs.writeText(text, 'b', undefined, AbortSignal.abort()), 'FS_ABORTED')
  expect(await fs.readText(text)).toBe('a a')
})

test('changes made at once lose nothing', async () => {
  const { fs } = (await setUp()).ctx
  const file = await fs.resolve('list')
  const { version } = await fs.writeText(file, 'abc')
  await Promise.all([...'abc'].map((each) => fs.editText(file, { oldString: each, newString: each.toUpperCase() })))
  expect(await fs.readText(file)).toBe('ABC')
  await failsWith(fs.writeText(file, 'xyz', { kind: 'replaceIfVersion', version }), 'FS_STALE_VERSION')
})

test('a large text streams whole, without its byte order mark', async () => {
  const { ctx, dir } = await setUp()
  const text = '汉字'.repeat(50_000)
  writeFileSync(join(dir, 'large'), `\ufeff${text}`)
  let streamed = ''
  for await (const chunk of await ctx.fs.streamText(await ctx.fs.resolve('large'))) streamed += chunk
  expect(streamed).toBe(text)
})

test('an edit keeps every character that it does not replace', () => {
  const around = fc.string({ unit: fc.constantFrom('a', '\n', '\r\n', '\ufeff', '汉') })
  fc.assert(
    fc.property(around, around, (head, tail) => {
      const edited = applyEdit(`${head}<\r\n>${tail}`, { oldString: '<\n>', newString: 'new' }, 'file')
      expect(edited).toBe(`${head}new${tail}`)
    }),
  )
})

test.each([
  ['resolve', (fs, target) => fs.resolve(target.targetKey)],
  ['lstat', (fs, target) => fs.lstat(target.targetKey)],
  ['stat', (fs, target) => fs.stat(target)],
  ['listDir', (fs, target) => fs.listDir(target)],
  ['readText', (fs, target) => fs.readText(target)],
  ['readBytes', (fs, target) => fs.readBytes(target)],
  ['streamText', (fs, target) => fs.streamText(target)],
  ['writeText', (fs, target) => fs.writeText(target, 'changed')],
  ['editText', (fs, target) => fs.editText(target, { oldString: 'private', newString: 'changed' })],
])('%s outside the workspace is denied to a model, even with a target in hand', async (_, use) => {
  const { ctx, outside } = await setUp()
  const file = join(outside, 'diary')
  writeFileSync(file, 'private')
  const target = await ctx.fs.resolve(file)
  expect(await asModel(ctx, (fs) => use(fs, target))).toMatchObject({ error: { code: 'DENIED' } })
  expect(readFileSync(file, 'utf8')).toBe('private')
})

test('an approved path outside the workspace is written', async () => {
  const { ctx, outside } = await setUp()
  const file = join(outside, 'new')
  await asModel(
    ctx,
    async (fs) => fs.writeText(await fs.resolve(file), 'text'),
    () => 'allowed-once',
  )
  expect(existsSync(file)).toBe(true)
})

test('a listing follows links within the workspace, and tells nothing of those that leave it', async () => {
  const { ctx, dir, outside } = await setUp()
  mkdirSync(join(dir, 'real'))
  symlinkSync(join(dir, 'real'), join(dir, 'in'), 'junction')
  symlinkSync(outside, join(dir, 'out'), 'junction')
  const { value } = await asModel(ctx, async (fs) => fs.listDir(await fs.resolve('.')))
  expect(value.map(({ name, type, target }) => [name, type, target.targetKey])).toEqual([
    ['in', 'directory', join(dir, 'real')],
    ['out', 'other', join(dir, 'out')],
    ['real', 'directory', join(dir, 'real')],
  ])
})

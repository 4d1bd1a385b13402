import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { textOf } from '@x/dsh-tools'
import { expect, test } from 'vitest'
import { connectTo, entryOf, scratchFolder } from './support.ts'

const real = (name, ...args) => ({ command: process.execPath, args: [entryOf(name), ...args], trust: true })

test('server-everything', async () => {
  const { call, tools, warnings } = await connectTo({ all: real('server-everything', 'stdio') })
  expect((await call('all__echo', { message: '你好' })).value).toBe('Echo: 你好')
  expect((await call('all__get-sum', { a: '2', b: 3 })).value).toContain('is 5')
  expect((await call('all__get-sum', { a: 'two', b: 3 })).error.code).toBe('INVALID_ARGS')

  const { content } = await call('all__get-tiny-image')
  expect(content).toContainEqual({ type: 'image', mediaType: 'image/png', data: expect.stringMatching(/^iVBOR/) })

  expect(tools.get('all__get-structured-content').output.schema.required).toContain('temperature')
  const weather = await call('all__get-structured-content', { location: 'Chicago' })
  expect(JSON.parse(textOf(weather.content))).toEqual(weather.value)

  expect(textOf((await call('all__get-resource-links', { count: 2 })).content)).toContain('demo://')
  expect(textOf((await call('all__get-resource-reference', { resourceType: 'Blob' })).content)).toContain(
    'This is a base64 blob',
  )

  const updates = []
  const onProgress = (update) => updates.push(update)
  await call('all__trigger-long-running-operation', { duration: 0.1, steps: 2 }, { onProgress })
  expect(updates).toMatchObject([
    { current: 1, total: 2 },
    { current: 2, total: 2 },
  ])
  expect(warnings).toEqual([expect.stringContaining('skipped "simulate-research-query"')])
})

test('server-filesystem', async () => {
  const folder = scratchFolder()
  const { call, warnings } = await connectTo({ files: real('server-filesystem', folder) })
  const path = join(folder, '笔记 1.txt')
  await call('files__write_file', { path, content: 'tea\n"茶"' })
  expect(readFileSync(path, 'utf8')).toBe('tea\n"茶"')
  expect(await call('files__read_text_file', { path })).toMatchObject({
    value: { content: 'tea\n"茶"' },
    content: [{ type: 'text', text: 'tea\n"茶"' }],
  })

  const picture = Buffer.alloc(300_000, 7)
  writeFileSync(join(folder, 'a.png'), picture)
  expect((await call('files__read_media_file', { path: join(folder, 'a.png') })).content).toEqual([
    { type: 'image', mediaType: 'image/png', data: picture.toString('base64') },
  ])

  const refused = await call('files__read_text_file', { path: join(scratchFolder(), 'other.txt') })
  expect(refused.error).toMatchObject({ code: 'TOOL_FAILED', message: expect.stringContaining('Access denied') })
  expect(warnings).toEqual([])
})

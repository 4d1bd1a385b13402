import { chmodSync, renameSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { createTestKit } from '@x/testing'
import { expect, test } from 'vitest'
import plugin from '../src/index.ts'

const files = {
  'a.ts': '',
  'b.test.ts': '12345',
  'PHOTO.JPG': '1234567890',
  '.gitignore': '',
  Makefile: '',
  'src/数据.ts': '123',
  'src/(auth)/c++.tar.gz': '',
  '.hidden/.eslintrc.json': '',
}
const kit = await createTestKit([plugin], { files })
const count = (args, on = kit) => on.execute('file_count', { path: '.', recursive: true, ...args })

test('counts one folder by default, hidden files included', async () => {
  expect(await kit.execute('file_count', { path: '.' })).toEqual({
    count: 5,
    path: '.',
    recursive: false,
    breakdown: { '(no extension)': 2, '.ts': 2, '.jpg': 1 },
    skippedCount: 0,
    skipped: [],
  })
})

test('counts subfolders, with the commonest extension first', async () => {
  const { breakdown } = await count()
  expect(Object.entries(breakdown).join(' ')).toBe('.ts,3 (no extension),2 .gz,1 .jpg,1 .json,1')
})

test.each([
  [{ extensions: ['.ts'] }, 3],
  [{ extensions: ['ts', '*.jpg'] }, 4],
  [{ extensions: ['.ts ', ' JPG\n'] }, 4],
  [{ extensions: ['。ts', '．ｊｐｇ'] }, 4],
  [{ pattern: ' *.ts ' }, 3],
  [{ pattern: '{*.ts,*.json}' }, 4],
  [{ extensions: ['.tar.gz'] }, 1],
  [{ extensions: ['s'] }, 0],
  [{ extensions: [] }, 8],
  [{ pattern: '*' }, 8],
  [{ pattern: '*.test.ts' }, 1],
  [{ pattern: '*.{ts,json}' }, 4],
  [{ pattern: '!*.ts' }, 5],
  [{ pattern: 'src/**' }, 2],
  [{ pattern: '**/*.ts' }, 3],
  [{ pattern: './*.ts', recursive: false }, 2],
  [{ pattern: 'src/(auth)/c++.*' }, 1],
  [{ pattern: '??.ts' }, 1],
  [{ min_size: 5 }, 2],
  [{ max_size: 0 }, 5],
  [{ min_size: 3, max_size: 5 }, 2],
  [{ min_size: 1, extensions: ['.ts'], pattern: 'b*' }, 1],
])('%j counts %i', async (args, expected) => {
  expect((await count(args)).count).toBe(expected)
})

test.each([
  [{ path: 'missing' }, /There is no folder "missing" \(.*missing\)/],
  [{ path: 'a.ts' }, /"a\.ts" is not a folder/],
  [{ min_size: 2, max_size: 1 }, /min_size must not be greater/],
  [{ extensions: ['ts,md'] }, /"ts,md" is not one extension/],
  [{ extensions: ['.ts .md'] }, /is not one extension/],
  [{ extensions: ['ts，md'] }, /is not one extension/],
  [{ extensions: ['{ts}'] }, /is not one extension/],
  [{ pattern: '*.ts, *.md' }, /several patterns/],
  [{ extensions: ['*'] }, /leave extensions out/],
  [{ extensions: [''] }, /leave extensions out/],
  [{ min_size: -1 }, /min_size/],
  [{ pattern: '**/*.ts', recursive: false }, /set recursive to true/],
  [{ pattern: `${'*?'.repeat(30)}#` }, /at most 8 wildcards/],
])('%j fails clearly', async (args, message) => {
  await expect(count(args)).rejects.toThrow(message)
})

test('a pattern matches an accented name however it is stored', async () => {
  const accented = await createTestKit([plugin], { files: { 'cafe\u0301.md': '' } })
  expect((await count({ pattern: 'caf\u00e9*' }, accented)).count).toBe(1)
})

test('links are reported and never followed, and only the first are listed', async () => {
  const kit = await createTestKit([plugin], { files })
  for (let i = 0; i < 25; i++) symlinkSync(kit.cwd, join(kit.cwd, 'src', `loop${i}`), 'junction')
  const value = await count({}, kit)
  expect(value).toMatchObject({ count: 8, skippedCount: 25, skipped: { length: 20 } })
  expect(value.skipped[0]).toEqual({ path: join(kit.cwd, 'src', 'loop0'), reason: 'symbolic link' })
  expect((await count({ path: 'src/loop0' }, kit)).count).toBe(8)
})

test.runIf(process.getuid?.() > 0)('an unreadable subfolder is reported', async ({ onTestFinished }) => {
  const kit = await createTestKit([plugin], { files })
  chmodSync(join(kit.cwd, 'src'), 0)
  onTestFinished(() => chmodSync(join(kit.cwd, 'src'), 0o700))
  expect(await count({}, kit)).toMatchObject({ count: 6, skipped: [{ reason: expect.stringContaining('EACCES') }] })
})

test.runIf(process.platform === 'linux')('a subfolder that cannot be opened is reported', async () => {
  const kit = await createTestKit([plugin], { files })
  renameSync(join(kit.cwd, 'src'), Buffer.concat([Buffer.from(`${kit.cwd}/`), Buffer.of(0xff)]))
  expect(await count({}, kit)).toMatchObject({ count: 6, skippedCount: 1 })
})

test('a model counts inside the workspace, and needs approval outside it', async () => {
  const calls = ['src', '..'].map((path) => ({ name: 'file_count', arguments: { path } }))
  const { results } = await kit.run('How many files are there?', [{ calls }, 'One.'])
  expect(JSON.parse(results[0]).count).toBe(1)
  expect(results[1]).toContain('outside the workspace')
})

import { readdirSync, readFileSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { workspace } from '../../../test/cli.ts'

const plugin = (word) => `import { defineTool } from '@x/dsh-tools'
export default defineTool({ name: 'probe', description: 'A probe.', execute: (): string => '${word}' })`

function setUp() {
  const space = workspace({ 'probe.ts': plugin('北方'), 'patch.yml': '- insert: [{ name: ./probe.ts }]' })
  const folder = join(space.dataDir, 'cache')
  const expectCall = async (word) =>
    expect(await space.dsh(['call', 'probe', '--patch', 'patch.yml'])).toMatchObject({
      status: 0,
      stdout: `${word}\n`,
      stderr: '',
    })
  return {
    ...space,
    expectCall,
    entries: () =>
      readdirSync(folder)
        .sort()
        .map((name) => join(folder, name)),
  }
}

it('keeps a plugin and the libraries compiled, for their owner alone, and uses them again', async () => {
  const { expectCall, entries } = setUp()
  await expectCall('北方')
  expect(entries().map((file) => /(\w+)[^/\\]*$/.exec(file)?.[1])).toEqual(['ajv', 'probe', 'yaml'])
  if (process.platform !== 'win32') for (const file of entries()) expect(statSync(file).mode & 0o077).toBe(0)
  for (const file of entries()) utimesSync(file, 1, 1)
  await expectCall('北方')
  expect(entries().map((file) => statSync(file).mtimeMs)).toEqual([1000, 1000, 1000])
})

it('sees an edit that keeps the size and the date', async () => {
  const { expectCall, write, dir } = setUp()
  utimesSync(join(dir, 'probe.ts'), 1, 1)
  await expectCall('北方')
  utimesSync(write('probe.ts', plugin('南方')), 1, 1)
  await expectCall('南方')
})

it.each([
  ['cut short', (file) => truncateSync(file, statSync(file).size - 300)],
  ['with a changed byte', (file) => writeFileSync(file, readFileSync(file).fill(1, statSync(file).size - 300))],
])('replaces an entry %s', async (_, damage) => {
  const { expectCall, entries } = setUp()
  await expectCall('北方')
  for (const file of entries()) {
    damage(file)
    utimesSync(file, 1, 1)
  }
  await expectCall('北方')
  for (const file of entries()) expect(statSync(file).mtimeMs).toBeGreaterThan(1000)
})

it('works where nothing can be kept', async () => {
  const { expectCall, write } = setUp()
  write('../data/cache', 'A file in the way.')
  await expectCall('北方')
})

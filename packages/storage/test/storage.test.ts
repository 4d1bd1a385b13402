import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { expect, it, onTestFinished, vi } from 'vitest'
import { dataPath, readStored, writeStored } from '../src/index.ts'

it('stores private, versioned JSON', () => {
  const file = dataPath('deep', 'state.json')
  expect(readStored(file, 1)).toBeUndefined()
  writeStored(file, 1, { runs: 2 })
  expect([readStored(file, 1), JSON.parse(readFileSync(file, 'utf8')).version]).toEqual([{ runs: 2 }, 1])
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600)
  expect(() => readStored(file, 2)).toThrow('has format version 1; this release reads version 2')
})

it('reads a file that an editor saved, and never quotes one that is damaged', () => {
  const file = dataPath('edited.json')
  writeFileSync(file, '\ufeff{\r\n"version": 1, "key": "a"\r\n}')
  expect(readStored(file, 1)).toEqual({ key: 'a' })
  writeFileSync(file, '{"key": sk-secret}')
  expect(() => readStored(file, 1)).toThrow(new Error(`${file} is not valid JSON. Mend it or delete it.`))
})

it("defaults to the platform's folder", () => {
  onTestFinished(() => vi.unstubAllEnvs())
  for (const name of ['DSH_DATA_DIR', 'XDG_DATA_HOME', 'LOCALAPPDATA']) vi.stubEnv(name, '')
  expect([dataPath().startsWith(homedir()), dataPath().includes('x-dsh')]).toEqual([true, true])
})

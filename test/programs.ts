import { existsSync, readdirSync } from 'node:fs'
import { delimiter, join } from 'node:path'

const ALIASES: Record<string, string[]> = { chromium: ['chromium', 'chromium-browser', 'google-chrome', 'chrome'] }
// Debian keeps its servers off an ordinary user's PATH.
const POSTGRES = '/usr/lib/postgresql'
const OFF_PATH = [
  '/usr/sbin',
  ...(existsSync(POSTGRES) ? readdirSync(POSTGRES) : []).map((version) => join(POSTGRES, version, 'bin')),
]

/** A program on PATH, for `describe.skipIf(!path)`. Its absence is announced, and under CI=true it is a failure unless it is optional. */
export function findProgram(name: string, { isOptional = false } = {}): string | undefined {
  const files = (ALIASES[name] ?? [name]).flatMap((each) => [each, `${each}.exe`])
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...OFF_PATH]
  const found = files.flatMap((file) => folders.map((folder) => join(folder, file))).find(existsSync)
  if (found) return found
  if (process.env.CI === 'true' && !isOptional)
    throw new Error(`${name} is not on PATH, and CI must not skip the tests that need it.`)
  process.stderr.write(`SKIPPED: the tests that need ${name}, which is not on PATH.\n`)
  return undefined
}

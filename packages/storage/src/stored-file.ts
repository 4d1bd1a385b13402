import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'

/** Replaces a file whole or not at all. Only its owner can read it. */
export function writePrivateFile(file: string, data: string | Uint8Array): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
  const draft = `${file}.${process.pid}.tmp`
  try {
    writeFileSync(draft, data, { mode: 0o600, flush: true })
    renameSync(draft, file)
  } finally {
    rmSync(draft, { force: true })
  }
}

/** Stores an object as private JSON, marked with its format's version. */
export function writeStored(file: string, version: number, data: object): void {
  writePrivateFile(file, `${JSON.stringify({ version, ...data }, null, 2)}\n`)
}

/** Reads what `writeStored` wrote, or `undefined` if there is no such file. Damage throws, so it is never overwritten. */
export function readStored<T extends object>(file: string, version: number): T | undefined {
  let stored: { version?: unknown } | null
  try {
    stored = JSON.parse(new TextDecoder().decode(readFileSync(file)))
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined
    // The parser's own message quotes the file, which may hold a key.
    throw error instanceof SyntaxError ? new Error(`${file} is not valid JSON. Mend it or delete it.`) : error
  }
  const { version: found, ...data } = stored ?? {}
  if (found !== version) throw new Error(`${file} has format version ${found}; this release reads version ${version}.`)
  return data as T
}

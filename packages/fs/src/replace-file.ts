import { constants, statSync } from 'node:fs'
import { access, chmod, mkdir, rename, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'

/** Replaces a file whole or not at all, and keeps its permissions. */
export async function replaceFile(real: string, data: Uint8Array): Promise<void> {
  const existing = statSync(real, { throwIfNoEntry: false })
  if (existing && !existing.isFile()) throw new Error(`${real} is not a regular file.`)
  // A rename would replace a read-only file too.
  if (existing) await access(real, constants.W_OK)
  await mkdir(dirname(real), { recursive: true })
  const draft = join(dirname(real), `.${crypto.randomUUID()}.tmp`)
  try {
    await writeFile(draft, data, { mode: existing?.mode, flush: true })
    if (existing) await chmod(draft, existing.mode)
    await rename(draft, real)
  } finally {
    await rm(draft, { force: true })
  }
}

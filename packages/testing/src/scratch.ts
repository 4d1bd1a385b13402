import { mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

let isSwept = false

/** A fresh temporary folder. Test runners kill their workers, so those of earlier runs are cleared here and not at exit. */
export function scratchFolder(): string {
  for (const name of isSwept ? [] : readdirSync(tmpdir())) {
    const pid = /^dsh-kit-(\d+)-\w{6}$/.exec(name)?.[1]
    if (pid && hasEnded(Number(pid))) remove(join(tmpdir(), name))
  }
  isSwept = true
  return realpathSync(mkdtempSync(join(tmpdir(), `dsh-kit-${process.pid}-`)))
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH'
  }
}

function remove(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true })
  } catch {
    // It is another user's, or another worker is removing it.
  }
}

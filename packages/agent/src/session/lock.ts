import { randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { SessionError } from './errors.ts'

const ATTEMPTS = 4

/**
 * Makes this process the only writer of a session, and returns the release. Lock libraries wait for a lock to go
 * stale; this one must open at once after `kill -9`. Each contender leaves a claim and then looks for others that
 * are alive, so nobody ever has to take over a lock, which is where the races are.
 */
export function lockSession(folder: string, id: string): () => void {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const claim = `${id}@${process.pid}@${birthOf(process.pid)}@${randomUUID()}`
  const release = (): void => rmSync(join(folder, claim), { force: true })
  for (let attempt = 1; ; attempt++) {
    writeFileSync(join(folder, claim), '', { mode: 0o600 })
    const rival = readdirSync(folder).find(
      (other) => other !== claim && other.startsWith(`${id}@`) && holds(folder, other),
    )
    if (!rival) return release
    release()
    if (attempt === ATTEMPTS) {
      const advice = 'Wait for its turn to end, or use another session.'
      throw new SessionError('SESSION_BUSY', `Session "${id}" is in use by process ${rival.split('@')[1]}. ${advice}`)
    }
    // Two that claim at the same instant both step back, for different times.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * 10)
  }
}

/** Whether a claim's process still runs. A dead one's claim is cleared away. */
function holds(folder: string, claim: string): boolean {
  const [, pid, birth] = claim.split('@')
  if (birthOf(Number(pid)) === birth) return true
  rmSync(join(folder, claim), { force: true })
  return false
}

/** Tells a live process from a dead one and, on Linux, from a zombie or a later one with the same id. */
function birthOf(pid: number): string | undefined {
  try {
    if (process.platform !== 'linux') return process.kill(pid, 0) && 'alive'
    const [state, ...fields] = readFileSync(`/proc/${pid}/stat`, 'latin1')
      .replace(/^.*\) /s, '')
      .split(' ')
    return state === 'Z' ? undefined : fields[18]
  } catch {
    return undefined
  }
}

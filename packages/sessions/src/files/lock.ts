import { randomUUID } from 'node:crypto'
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { SessionError } from '../errors.ts'
import { type Layout, namesIn } from './layout.ts'

const ATTEMPTS = 4

/**
 * Makes the caller the only writer of a session, and returns the release. Lock libraries wait for a lock to go
 * stale; this one must open at once after `kill -9`. Each contender leaves a claim and then looks for others that
 * are alive, so nobody ever has to take over a lock, which is where the races are.
 */
export async function lockSession(layout: Layout, id: string): Promise<() => void> {
  const { locks, name } = layout
  mkdirSync(locks, { recursive: true, mode: 0o700 })
  const claim = `${name}@${process.pid}@${birthOf(process.pid)}@${randomUUID()}`
  const release = (): void => rmSync(join(locks, claim), { force: true })
  for (let attempt = 1; ; attempt++) {
    writeFileSync(join(locks, claim), '', { mode: 0o600 })
    const rival = liveClaim(layout, claim)
    if (!rival) return release
    release()
    if (attempt === ATTEMPTS) throw SessionError.busy(id, `process ${rival.split('@')[1]}`)
    // Two that claim at the same instant both step back, for different times.
    await setTimeout(Math.random() * 10)
  }
}

export const liveClaim = ({ locks, name }: Layout, except?: string): string | undefined =>
  namesIn(locks).find((claim) => claim !== except && claim.startsWith(`${name}@`) && holds(locks, claim))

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

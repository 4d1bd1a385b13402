import { mkdirSync } from 'node:fs'
import type { ToolContext } from '@x/dsh-tools'
import { dataPath } from '@x/storage'
import { lock } from 'proper-lockfile'
import { pause } from '../waiting.ts'

/** Waits until no other call, in any process, is publishing: two at once would add two drafts and share a browser. */
export async function takeTurn(call: ToolContext): Promise<() => Promise<void>> {
  const folder = dataPath('wechat')
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  // The default would throw outside any call, and so end the process, after the machine has slept.
  const onCompromised = (error: Error): void => call.logger.warn('lost the publishing lock: %s', error.message)
  for (let tries = 0; ; tries++) {
    try {
      const unlock = await lock(folder, { lockfilePath: dataPath('wechat', 'lock'), stale: 20_000, onCompromised })
      return () => unlock().catch(onCompromised)
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error
    }
    if (!tries) call.progress('Waiting for another article to be sent')
    await pause(100, call.signal)
  }
}

/** Waits for a person without using up the call's time. */
export const offTheClock = <T>(call: ToolContext, wait: () => Promise<T>): Promise<T> =>
  call.tools.current?.offTheClock(wait) ?? wait()

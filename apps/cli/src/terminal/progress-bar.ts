import { tell } from './output.ts'

const WIDTH = 24
const LINES_IN_A_LOG = 4

export interface ProgressBar {
  show(done: number, total: number, note: string): void
  clear(): void
}

/** A bar on stderr that redraws itself. A log gets a few plain lines instead. */
export function progressBar(): ProgressBar {
  const { stderr } = process
  const isLive = stderr.isTTY && process.env.TERM !== 'dumb'
  const clear = (): void => void (isLive && stderr.write('\r\u001b[K'))
  let logged = 0
  return {
    clear,
    show(done, total, note) {
      const count = `${done}/${total}${note && `, ${note}`}`
      if (isLive) {
        const filled = Math.round((done / total) * WIDTH)
        const line = `${'█'.repeat(filled)}${'░'.repeat(WIDTH - filled)} ${count}`
        return void stderr.write(`\r\u001b[K${line.slice(0, (stderr.columns || 80) - 1)}`)
      }
      const part = Math.floor((done / total) * LINES_IN_A_LOG)
      if (part > logged && done < total) tell(count)
      logged = part
    },
  }
}

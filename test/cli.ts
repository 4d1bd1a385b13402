import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { onTestFinished } from 'vitest'

export const repository = fileURLToPath(new URL('..', import.meta.url))
export const bin = join(repository, 'apps/cli/dist/bin.js')

/** A temporary folder with a data folder of its own, in which to run the built `dsh`. Both go when the test ends. */
export function workspace(files = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'dsh-cli-')))
  const dir = join(base, 'work')
  const dataDir = join(base, 'data')
  const runs = []
  onTestFinished(async () => {
    for (const { child } of runs) child.kill('SIGKILL')
    await Promise.all(runs.map(({ done }) => done))
    rmSync(base, { recursive: true, force: true, maxRetries: 3 })
  })

  const write = (name, data) => {
    const file = join(dir, name)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, data)
    return file
  }
  mkdirSync(dir)
  for (const [name, data] of Object.entries(files)) write(name, data)

  /** `stdout` and `stderr` fill in as it runs; `done` resolves to the same object with `status`. */
  const start = (args, { env = {}, input = '' } = {}) => {
    const child = spawn(process.execPath, [bin, ...args], {
      cwd: dir,
      env: { ...process.env, DSH_DATA_DIR: dataDir, ...env },
    })
    const run = { child, stdout: '', stderr: '' }
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => {
        run[name] += text
      })
    }
    child.stdin.on('error', () => {}).end(input)
    run.done = once(child, 'close').then(([status]) => Object.assign(run, { status }))
    runs.push(run)
    return run
  }
  return { dir, dataDir, write, start, dsh: (args, options) => start(args, options).done }
}

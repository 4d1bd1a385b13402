import { execFile, execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { promisify } from 'node:util'
import { freePort } from '../../test/free-port.mjs'
import { scratch } from './shared.mjs'

export async function outputOf(command, args, { cwd = scratch, env } = {}) {
  const running = promisify(execFile)(command, args, { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 30 })
  running.child.stdin.end()
  return (await running).stdout
}

export function scratchFile(name, text) {
  const file = join(scratch, name)
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, text)
  return file
}

/** Starts a Node program with `--port`, and resolves once `path` there answers 200. */
export async function startServer(args, { path = '/', env } = {}) {
  const port = await freePort()
  const child = spawn(process.execPath, [...args, '--port', String(port)], {
    cwd: scratch,
    stdio: 'ignore',
    env: { ...process.env, DSH_TOKEN: 'bench', ...env },
  })
  const kill = () => child.kill('SIGKILL')
  process.on('exit', kill)
  const url = `http://127.0.0.1:${port}`
  const request = (path, init) =>
    fetch(url + path, {
      ...init,
      headers: { authorization: 'Bearer bench', 'content-type': 'application/json', ...init?.headers },
    })
  while (
    !(await request(path).then(
      (response) => response.ok,
      () => false,
    ))
  ) {
    if (child.exitCode !== null) throw new Error(`${args.join(' ')} ended with status ${child.exitCode}`)
    await setTimeout(10)
  }
  return {
    request,
    megabytes: () => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1024,
    async stop() {
      process.off('exit', kill)
      child.kill('SIGTERM')
      await once(child, 'exit')
    },
  }
}

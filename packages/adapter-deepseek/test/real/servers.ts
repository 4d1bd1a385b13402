// Real llama.cpp and Ollama on loopback, each with the tiny model and a home of its own.
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { vi } from 'vitest'
import { freePort } from '../../../../test/free-port.mjs'
import { findProgram } from '../../../../test/programs.ts'
import { tinyModel } from './tiny-model.ts'

export const llamaServer = findProgram('llama-server', { isOptional: true })
export const ollama = findProgram('ollama', { isOptional: true })

async function start(program, readyRoute, commandFor) {
  const [home, port] = [mkdtempSync(join(tmpdir(), 'dsh-model-')), await freePort()]
  writeFileSync(join(home, 'tiny.gguf'), tinyModel())
  const { args, env } = commandFor(port)
  const options = { cwd: home, env: { PATH: process.env.PATH, HOME: home, ...env } }
  const child = spawn(program, args, options)
  const closed = once(child, 'close')
  const server = {
    url: `http://127.0.0.1:${port}`,
    log: '',
    options,
    async stop() {
      child.kill()
      await closed
      rmSync(home, { recursive: true, force: true })
    },
  }
  for (const output of [child.stdout, child.stderr]) {
    output.setEncoding('utf8').on('data', (text) => {
      server.log += text
    })
  }
  const isReady = async () => (await fetch(server.url + readyRoute).catch(() => undefined))?.ok
  await vi.waitUntil(isReady, { timeout: 50_000 }).catch(async () => {
    await server.stop()
    throw new Error(`${program} did not start:\n${server.log}`)
  })
  return server
}

export const startLlamaCpp = (window, ...flags) =>
  start(llamaServer, '/health', (port) => ({
    args: [
      ...`-m tiny.gguf --host 127.0.0.1 --port ${port} -c ${window} -np 1 -t 1 --jinja --offline`.split(' '),
      ...flags,
    ],
  }))

export async function startOllama(window) {
  const server = await start(ollama, '/api/version', (port) => ({
    args: ['serve'],
    env: { OLLAMA_HOST: `127.0.0.1:${port}`, OLLAMA_NO_CLOUD: '1', OLLAMA_CONTEXT_LENGTH: String(window) },
  }))
  copyFileSync(new URL('Modelfile', import.meta.url), join(server.options.cwd, 'Modelfile'))
  await promisify(execFile)(ollama, ['create', 'tiny'], server.options).catch(async (error) => {
    await server.stop()
    throw error
  })
  return server
}

// What the queue adds to a call, and how throughput grows with workers. Needs a built checkout and redis-server on PATH.
// Run: node bench/queue.mjs
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { createDsh } from '../apps/cli/dist/index.js'

const TIMED_CALLS = 3000
const WAIT_MS = 100
const CONCURRENCY = 8
const ROUNDS = 30
const TOOLS = `
import { setTimeout } from 'node:timers/promises'
import { defineTool } from '@x/dsh-tools'
const common = { description: 'Doubles n.', parameters: { n: { type: 'integer', required: true } } }
export default [
  defineTool({ ...common, name: 'plain', execute: ({ n }) => n * 2 }),
  defineTool({ ...common, name: 'assessed', needsApproval: ({ n }) => n < 0, execute: ({ n }) => n * 2 }),
  defineTool({ ...common, name: 'waiting', execute: ({ n }) => setTimeout(${WAIT_MS}, n * 2) }),
]`

const dir = mkdtempSync(join(tmpdir(), 'dsh-bench-'))
process.env.DSH_DATA_DIR = dir
const children = []
const contexts = []

/** Starts a program, and resolves once it has printed `ready`. */
function launch(program, args, ready) {
  const child = spawn(program, args, { cwd: dir })
  children.push(child)
  return new Promise((resolve, reject) => {
    let output = ''
    const read = (text) => {
      output += text
      if (output.includes(ready)) resolve()
    }
    child.stdout.on('data', read)
    child.stderr.on('data', read)
    child.on('error', reject).on('exit', () => reject(new Error(`${program} ended early:\n${output}`)))
  })
}

async function call(tools, name, n) {
  assert.equal(await tools.execute(name, { n }), n * 2)
}

/** The times of calls made one after another, in order of size. The first third only warms up. */
async function latencies(tools, name) {
  const times = []
  for (let n = 0; n < TIMED_CALLS * 1.5; n++) {
    const start = performance.now()
    await call(tools, name, n)
    times.push(performance.now() - start)
  }
  return times.slice(-TIMED_CALLS).sort((a, b) => a - b)
}

async function callsPerSecond(tools, count) {
  const start = performance.now()
  await Promise.all(Array.from({ length: count }, (_, n) => call(tools, 'waiting', n)))
  return (count * 1000) / (performance.now() - start)
}

try {
  const probe = createServer()
  await once(probe.listen(0, '127.0.0.1'), 'listening')
  const { port } = probe.address()
  await once(probe.close(), 'close')
  await launch('redis-server', ['--port', `${port}`, '--bind', '127.0.0.1', '--appendonly', 'yes'], 'Ready to accept')

  const row = (config) => ({
    insert: [{ id: 'queue', name: '@x/queue', config: { redis: `redis://127.0.0.1:${port}`, ...config } }],
  })
  const offer = { role: 'worker', tools: ['plain', 'assessed', 'waiting'], concurrency: CONCURRENCY }
  writeFileSync(join(dir, 'tools.mjs'), TOOLS)
  writeFileSync(join(dir, 'worker.yml'), JSON.stringify([row(offer)]))
  const bin = fileURLToPath(new URL('../apps/cli/dist/bin.js', import.meta.url))
  const addWorker = () =>
    launch(process.execPath, [bin, 'serve', '--plugin', './tools.mjs', '--patch', 'worker.yml'], 'offers plain')

  await addWorker()
  contexts.push(await createDsh({ plugins: [join(dir, 'tools.mjs')] }))
  contexts.push(await createDsh({ patch: [row({ role: 'host' })] }))
  const [local, remote] = contexts.map(({ tools }) => tools)

  console.log(`Added to a call, on loopback with appendonly on (${TIMED_CALLS} calls, one at a time)`)
  for (const [name, label] of Object.entries({ plain: 'plain tool', assessed: 'tool with a per-call trait' })) {
    const [here, there] = [await latencies(local, name), await latencies(remote, name)]
    const added = (share) => (there[TIMED_CALLS * share] - here[TIMED_CALLS * share]).toFixed(2)
    console.log(`  ${label}: median ${added(0.5)} ms, 99th percentile ${added(0.99)} ms`)
  }

  console.log(`Throughput of a tool that waits ${WAIT_MS} ms, ${CONCURRENCY} at once on each worker`)
  let single
  for (let workers = 1; workers <= 4; workers++) {
    if (workers > 1) await addWorker()
    await callsPerSecond(remote, workers * CONCURRENCY * 3)
    const rate = await callsPerSecond(remote, workers * CONCURRENCY * ROUNDS)
    single ??= rate
    console.log(`  ${workers}: ${rate.toFixed(0)} calls/s, ${(rate / single).toFixed(2)}× one worker`)
  }
} finally {
  for (const ctx of contexts) await ctx.fiber.dispose()
  const alive = children.filter(({ pid, exitCode }) => pid && exitCode === null)
  await Promise.all(alive.map((child) => child.kill('SIGKILL') && once(child, 'exit')))
  rmSync(dir, { recursive: true, force: true })
}

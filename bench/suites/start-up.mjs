// Whole processes, against the whole of DeepSeek Harness. BENCH_BASELINE names another built checkout to time as well.
import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { outputOf, scratchFile, startServer } from '../lib/processes.mjs'
import { inRepository, scratch, server, verify } from '../lib/shared.mjs'

const harnessBin = inRepository('bench/harness/node_modules/@deepseek-ai/dsh/lib/bin.js')
const IDLE_MS = 3000

const web = (bin) => async () => async () => {
  const startedAt = performance.now()
  const running = await startServer([bin, 'web', '--no-open'])
  const wall = performance.now() - startedAt
  await setTimeout(IDLE_MS)
  const MB = running.megabytes()
  await running.stop()
  return { wall, MB }
}

const printing = (expected, args, options) => async () => async () => {
  const output = await outputOf(process.execPath, args, options)
  verify(output.includes(expected), output)
}

/** The model makes one call, and answers with its result. */
const oneCall = (expected, args, tool, toolArgs) => () => {
  scratchFile('notes/tea.txt', 'Oolong')
  const route = `/once/${tool}/${Buffer.from(JSON.stringify(toolArgs)).toString('base64url')}`
  return printing(expected, [...args, 'Look at the notes.'], { env: { DEEPSEEK_BASE_URL: server + route } })()
}

const { BENCH_BASELINE: baseline } = process.env
const checkouts = { ours: inRepository(''), ...(baseline && { baseline }) }

/** A contender for each checkout, from its command and its folder. */
const eachCheckout = (contender) =>
  Object.fromEntries(
    Object.entries(checkouts).map(([name, root]) => [name, contender(join(root, 'apps/cli/dist/bin.js'), root)]),
  )

/** Our cache is in the data folder, and Node's in the temporary one. */
function emptyCaches() {
  const folder = mkdtempSync(join(scratch, 'caches-'))
  return { DSH_DATA_DIR: folder, TMPDIR: folder, TEMP: folder }
}

function greeting(title, cachesFor) {
  const call = (bin, root) => async () => {
    const args = [bin, 'call', 'greet', 'who=Ada', '--plugin', join(root, 'examples/greet.ts')]
    const own = emptyCaches()
    return async () => (await printing('Hello, Ada!', args, { env: cachesFor(own) })())()
  }
  const contenders = { 'node -e 0': printing('', ['-e', '0']), ...eachCheckout(call) }
  return { title, metrics: ['wall'], rounds: 21, contenders }
}

export default [
  {
    title: 'dsh web: ready, and memory when idle',
    metrics: ['wall', 'MB'],
    rounds: 7,
    warmUps: 1,
    contenders: { ...eachCheckout(web), Harness: web(harnessBin) },
  },
  {
    title: 'dsh run with one call',
    metrics: ['wall'],
    contenders: {
      ...eachCheckout((bin) => oneCall('".txt":1', [bin, 'run'], 'file_count', { path: 'notes' })),
      Harness: oneCall('Oolong', [harnessBin, '--profile', 'headless'], 'read', { file_path: 'notes/tea.txt' }),
    },
  },
  greeting('dsh call with a TypeScript plugin', (own) => own),
  greeting('dsh call with a TypeScript plugin: the first run', emptyCaches),
]

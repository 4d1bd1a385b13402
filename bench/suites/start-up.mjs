// Whole processes, against the whole of DeepSeek Harness.
import { setTimeout } from 'node:timers/promises'
import { outputOf, scratchFile, startServer } from '../lib/processes.mjs'
import { dshBin, inRepository, server, verify } from '../lib/shared.mjs'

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

export default [
  {
    title: 'dsh web: ready, and memory when idle',
    metrics: ['wall', 'MB'],
    rounds: 7,
    warmUps: 1,
    contenders: { ours: web(dshBin), Harness: web(harnessBin) },
  },
  {
    title: 'dsh run with one call',
    metrics: ['wall'],
    contenders: {
      ours: oneCall('".txt":1', [dshBin, 'run'], 'file_count', { path: 'notes' }),
      Harness: oneCall('Oolong', [harnessBin, '--profile', 'headless'], 'read', { file_path: 'notes/tea.txt' }),
    },
  },
  {
    title: 'dsh call with a TypeScript plugin',
    metrics: ['wall'],
    rounds: 21,
    contenders: {
      'node -e 0': printing('', ['-e', '0']),
      ours: printing('Hello, Ada!', [
        dshBin,
        'call',
        'greet',
        'who=Ada',
        '--plugin',
        inRepository('examples/greet.ts'),
      ]),
    },
  },
]

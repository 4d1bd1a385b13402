// How long a replay takes, as a whole command. Each case has a tool of its own, which is the costliest kind of eval.
import { execFile } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { inRepository, ours, verify } from './lib/shared.mjs'

const ROUNDS = 5
const text = (about) => ({ type: 'string', description: `The ${about}, exactly as the user wrote it, with no change.` })

const toolNumber = (number) => ({
  name: `find_${number}`,
  description: `Finds the records of kind ${number} in a city, and says when each was last changed.`,
  parameters: {
    city: { ...text('city'), required: true },
    owner: text('owner'),
    limit: { type: 'integer', default: 5 },
  },
})
const callFor = (ask) => ({ name: ask, arguments: { city: 'Chengdu' } })

async function replayMs(size, mode, model) {
  const cwd = mkdtempSync(join(tmpdir(), 'dsh-bench-evals-'))
  const tools = Array.from({ length: size }, (_, number) => toolNumber(number))
  const register = `for (const tool of ${JSON.stringify(tools)}) ctx.tools.register({ ...tool, execute() {} })`
  writeFileSync(join(cwd, 'tools.mjs'), `export const inject = ['tools']\nexport function apply(ctx) { ${register} }`)
  writeFileSync(
    join(cwd, 'cases.json'),
    JSON.stringify(tools.map(({ name }) => ({ ask: name, calls: [callFor(name)] }))),
  )
  writeFileSync(join(cwd, 'cordis.yml'), `- id: tools\n  config: { mode: ${mode} }`)
  const command = [
    inRepository('apps/cli/dist/bin.js'),
    'eval',
    'cases.json',
    '--plugin',
    './tools.mjs',
    '--patch',
    '--json',
  ]
  const run = async (flag, env) => {
    const start = performance.now()
    const options = { cwd, env: { DSH_DATA_DIR: join(cwd, 'data'), ...env } }
    const { stdout } = await promisify(execFile)(process.execPath, [...command, flag, 'replies.json'], options)
    verify(JSON.parse(stdout).passed === size, stdout)
    return performance.now() - start
  }
  await run('--record', model.env)
  const times = []
  while (times.length < ROUNDS) times.push(await run('--replay'))
  rmSync(cwd, { recursive: true })
  return times.sort((a, b) => a - b)[ROUNDS >> 1]
}

const SPELLINGS = {
  native: (call) => call,
  search: (call) => ({ name: 'call_tool', arguments: call }),
  code: (call) => ({
    name: 'run_code',
    arguments: { code: `await tools.${call.name}(${JSON.stringify(call.arguments)})` },
  }),
}

const { startStandIn } = await ours('packages/stand-in')
for (const [mode, spell] of Object.entries(SPELLINGS)) {
  const answer = ({ messages }) =>
    messages.at(-1).role === 'tool' ? 'Done.' : { calls: [spell(callFor(messages.at(-1).content))] }
  const model = await startStandIn(answer, { record: false })
  for (const size of [5, 245])
    console.log(`Replay of ${size} cases, ${mode}: ${Math.round(await replayMs(size, mode, model))} ms`)
  await model.close()
}

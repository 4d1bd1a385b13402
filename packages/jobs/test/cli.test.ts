import { startStandIn } from '@x/stand-in'
import { expect, it, onTestFinished, vi } from 'vitest'
import { workspace } from '../../../test/cli.ts'

const RENDER = `
import { existsSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { defineTool } from '@x/dsh-tools'

export default defineTool({
  name: 'render',
  description: 'Ends once there is a file named go.',
  background: true,
  async execute(_, { progress, signal }) {
    signal.addEventListener('abort', () => console.error('render was stopped'))
    progress({ current: 1, total: 2, message: 'encoding' })
    while (!existsSync('go')) await setTimeout(10, undefined, { signal })
    return 'rendered'
  },
})`

const until = (condition) => vi.waitUntil(condition, { timeout: 30_000 })

async function startRun() {
  const space = workspace({ 'render.mjs': RENDER })
  const model = await startStandIn([{ calls: [{ name: 'render', arguments: {} }] }, 'Started.', 'Finished.'])
  onTestFinished(() => model.close())
  const run = space.start(['run', 'Render it.', '--plugin', './render.mjs'], { env: model.env })
  await until(() => run.stdout.includes('Started.') && run.stderr.includes('1/2 encoding'))
  return { ...space, model, run }
}

it('dsh call shows progress, and waits for the result', async () => {
  const { start, write } = workspace({ 'render.mjs': RENDER })
  const call = start(['call', 'render', '--plugin', './render.mjs'])
  await until(() => call.stderr.includes('1/2 encoding'))
  write('go', '')
  expect(await call.done).toMatchObject({ status: 0, stdout: 'rendered\n' })
})

it('dsh run shows progress, and waits for the turn in which the model hears of the result', async () => {
  const { run, write, model } = await startRun()
  write('go', '')
  expect(await run.done).toMatchObject({ status: 0, stdout: expect.stringMatching(/^Started.\s+Finished.\n$/) })
  expect(model.requests[2].messages.at(-1).content).toMatch(/ended: completed.*rendered$/s)
})

it.skipIf(process.platform === 'win32')('Ctrl-C in dsh run cancels the job, and starts no other turn', async () => {
  const { run, model } = await startRun()
  run.child.kill('SIGINT')
  expect(await run.done).toMatchObject({ status: 130, stderr: expect.stringContaining('render was stopped') })
  expect(model.requests).toHaveLength(2)
})

import { defineTool, textOf } from '@x/dsh-tools'
import { createTestKit } from '@x/testing'
import { describe, expect, it, onTestFinished } from 'vitest'

async function setUp() {
  const calls = []
  const execute = (_, ctx) => new Promise((release, fail) => calls.push({ ctx, release, fail }))
  const kit = await createTestKit([defineTool({ name: 'render', description: 'Render.', background: true, execute })])
  onTestFinished(() => kit.dispose())
  return { ...kit, calls, jobs: kit.ctx.jobs }
}

it("a job keeps its caller's file fence", async () => {
  const { call, calls } = await setUp()
  expect((await call('render', {}, { caller: 'model', background: true })).jobId).toBeDefined()
  await expect(calls[0].ctx.fs.readdir('..')).rejects.toMatchObject({ code: 'DENIED' })
})

describe('an agent', () => {
  const noticesIn = ({ messages }) =>
    messages.filter(({ role, content }) => role === 'user' && /^Job /.test(textOf(content)))

  it('goes on with the conversation, and is told once when a job ends', async () => {
    const { run, calls, jobs } = await setUp()
    const { requests } = await run('Render it.', async (_, step) => {
      if (step === 0) return { calls: [{ name: 'render' }] }
      if (step > 1) return 'It failed.'
      calls[0].fail(new Error('The disk is full.'))
      await jobs.wait(jobs.list()[0].id)
      return 'I have started it.'
    })
    expect(requests.map((request) => noticesIn(request).length)).toEqual([0, 0, 1])
    expect(textOf(noticesIn(requests[2])[0].content)).toMatch(/ended: failed.*\nTool error: The disk is full/)
  })

  it('is not told of a result that it has read', async () => {
    const { run, calls, jobs } = await setUp()
    const { requests, results } = await run('Render it.', (_, step) => {
      if (step === 0) return { calls: [{ name: 'render' }] }
      calls[0].release('ready')
      return step === 1 ? { calls: [{ name: 'job_wait', arguments: { id: jobs.list()[0].id } }] } : 'Done.'
    })
    expect([results[1].endsWith('ready'), requests.flatMap(noticesIn)]).toEqual([true, []])
  })
})

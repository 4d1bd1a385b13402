import { defineTool, textOf } from '@x/dsh-tools'
import { createTools } from '@x/tool-service'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import JobService from '../src/index.ts'

/** A service with a background tool `render`, whose calls stay open until they are released. */
async function setUp(traits = {}, { plugins = [], approvals = [], ...config } = {}) {
  const calls = []
  const render = defineTool({
    name: 'render',
    description: 'Render a video.',
    parameters: { file: { type: 'string', default: 'a.mp4' } },
    background: true,
    ...traits,
    execute: (args, ctx) => new Promise((release, fail) => calls.push({ args, ctx, release, fail })),
  })
  const tools = await createTools(config)
  const { ctx } = tools
  tools.register(render)
  const service = await ctx.plugin(JobService)
  for (const each of plugins) await ctx.plugin(each)
  const dispose = () => service.dispose()
  onTestFinished(dispose)
  const asked = []
  const approve = (request) => (approvals[asked.push(request) - 1] ? 'allowed-once' : 'rejected')
  const call = async (name, args, input) => {
    const result = await tools.execute({ name, arguments: args, approve, ...input })
    return { ...result, text: textOf(result.content) }
  }
  const as = (id) => {
    const agent = { id, cwd: '.', ctx }
    return (name, args, input) => call(name, args, { agent, background: true, ...input })
  }
  const execute = (name, args) => tools.execute(name, args)
  return { ctx, call, execute, asked, dispose, calls, jobs: ctx.get('jobs'), as, model: as('main') }
}

const plugin = (apply) => ({ name: 'policy', inject: ['tools'], apply })
const success = (value) => ({ isError: false, value, content: [{ type: 'text', text: value }] })

describe('a background tool', () => {
  it('gives a handle at once, then progress, then its result', async () => {
    const { model, calls, jobs, ctx } = await setUp()
    const changes = []
    ctx.on('jobs/change', ({ status, progress }) => changes.push([status, progress?.current]))
    const { jobId: id, value } = await model('render')
    expect(value).toEqual({ jobId: id, status: 'running' })
    calls[0].ctx.progress({ current: 1, total: 4, message: 'encoding' })
    expect((await model('job_read', { id })).text).toBe(`Job ${id} (render) is running: 1/4 encoding`)
    expect((await model('job_wait', { id, seconds: 0 })).text).toContain('is running')

    const waiting = model('job_wait', { id })
    calls[0].release('a.mp4 is ready')
    expect((await waiting).text).toBe(`Job ${id} (render) ended: completed. The tool's output follows.\na.mp4 is ready`)
    expect((await model('job_list')).value).toEqual([{ id, name: 'render', status: 'completed' }])
    expect(jobs.get(id).isReported).toBe(true)
    expect(changes).toEqual([
      ['running', undefined],
      ['running', 1],
      ['completed', undefined],
    ])
  })

  it('is an ordinary call where the caller takes no handle, or the arguments say so', async () => {
    const { model, execute, calls, jobs } = await setUp({ background: ({ file }) => file === 'long' })
    const results = [execute('render', { file: 'long' }), model('render', { file: 'short' }).then(({ value }) => value)]
    for (const { args, release } of await vi.waitUntil(() => calls.length === 2 && calls)) release(args.file)
    expect([await Promise.all(results), jobs.list()]).toEqual([['long', 'short'], []])
  })

  it('passes policy and approval once, before it starts, and runs what they saw', async () => {
    const policy = plugin((ctx) => {
      ctx.on('tools/pre-execute', (exec, next) => {
        exec.arguments = { file: `out/${exec.arguments.file}` }
        return next()
      })
      ctx.tools.guard((exec) => exec.arguments.file === 'out/guarded' && 'no')
    })
    const options = { plugins: [policy], approvals: [false, true, true] }
    const { model, calls, jobs, asked } = await setUp({ needsApproval: true }, options)
    expect((await model('render')).error.stage).toBe('approval')
    expect((await model('render', { file: 'guarded' })).error.stage).toBe('guard')
    expect(jobs.list()).toEqual([])
    await model('render')
    expect([calls.map(({ args }) => args), asked.length]).toEqual([[{ file: 'out/a.mp4' }], 3])
  })

  it('has its result reviewed', async () => {
    const additionalContexts = [{ content: [{ type: 'text', text: 'Mind the quota.' }] }]
    const review = plugin((ctx) =>
      ctx.on('tools/post-execute', (exec, _, next) =>
        exec.name === 'render' ? { kind: 'accept', value: 'hidden', additionalContexts } : next(),
      ),
    )
    const { model, calls } = await setUp({}, { plugins: [review] })
    const { jobId: id } = await model('render')
    calls[0].release('secret')
    expect((await model('job_wait', { id })).text).toMatch(/follows.\nhidden\nMind the quota.$/)
  })

  it('shows the images of its result to a model that reads it', async () => {
    const image = { type: 'image', mediaType: 'image/png', data: 'AAAA' }
    const { model, calls } = await setUp({ output: { render: () => [image] } })
    const { jobId: id } = await model('render')
    calls[0].release('done')
    for (const name of ['job_wait', 'job_read', 'job_cancel'])
      expect((await model(name, { id })).content).toContainEqual(image)
  })

  it("has a deadline of its own, and outlives its call's signal", async () => {
    const { model, calls, jobs } = await setUp({}, { timeoutMs: 1, jobTimeoutMs: 100 })
    const turn = new AbortController()
    const { jobId } = await model('render', {}, { signal: turn.signal })
    turn.abort()
    const { status, result } = await jobs.wait(jobId)
    expect([status, result.error.code, calls[0].ctx.signal.aborted]).toEqual(['failed', 'TIMEOUT', true])
    expect(result.error.message).toContain('100 ms')
  })

  it('is cancelled by the model or by unloading, but not by a wait that is given up', async () => {
    const { model, calls, dispose } = await setUp()
    const [{ jobId: id }] = [await model('render'), await model('render')]
    expect((await model('job_wait', { id }, { signal: AbortSignal.timeout(5) })).error.code).toBe('ABORTED')
    expect(calls[0].ctx.signal.aborted).toBe(false)
    expect((await model('job_cancel', { id })).text).toContain('ended: cancelled')
    expect(calls.map(({ ctx }) => ctx.signal.aborted)).toEqual([true, false])
    await dispose()
    expect(calls[1].ctx.signal.aborted).toBe(true)
  })

  it('is seen only by its own session, and by a person', async () => {
    const { model, as, call, execute, jobs } = await setUp()
    const { jobId: id } = await model('render')
    for (const stranger of [as('other'), (name, args) => call(name, args, { caller: 'client' })]) {
      expect((await stranger('job_list')).value).toEqual([])
      for (const name of ['job_read', 'job_wait', 'job_cancel']) {
        expect((await stranger(name, { id })).error.code).toBe('UNKNOWN_JOB')
      }
    }
    expect(await execute('job_cancel', { id })).toContain('cancelled')
    expect(jobs.get(id).isReported).toBeUndefined()
  })
})

describe('a provider', () => {
  it('gets the jobs that it accepts, and is told when it may let go of a result', async () => {
    const { model, call, jobs, calls } = await setUp()
    const release = vi.fn()
    const start = () => ({ done: Promise.resolve(success('elsewhere')), release })
    jobs.addProvider({ accepts: (exec) => exec.arguments.file === 'far', start })
    await model('render')
    const { jobId: id } = await model('render', { file: 'far' })
    await jobs.wait(id)
    expect([calls.length, release.mock.calls.length]).toEqual([1, 0])
    for (const name of ['job_read', 'job_wait']) await model(name, { id })
    expect(release).toHaveBeenCalledTimes(1)
    // With no session, there is nobody to keep it for.
    await jobs.wait((await call('render', { file: 'far' }, { background: true })).jobId)
    expect(release).toHaveBeenCalledTimes(2)
  })

  it('answers a wait that began before it tracked the job anew', async () => {
    const { model, jobs } = await setUp()
    const { jobId: id } = await model('render')
    const waiting = model('job_wait', { id })
    await new Promise(setImmediate)
    await jobs.track({ ...jobs.get(id) }, () => ({ done: Promise.resolve(success('found again')) }))
    expect((await waiting).text).toMatch(/ended: completed.*\nfound again/)
  })

  it('fails the call if it cannot start the job', async () => {
    const { model, jobs } = await setUp()
    jobs.addProvider({ accepts: () => true, start: () => Promise.reject(new Error('No room.')) })
    expect([(await model('render')).text, jobs.list()]).toEqual(['Tool error: No room.', []])
  })

  it('has a job cancelled whose caller gave up while it was starting', async () => {
    const { model, jobs } = await setUp()
    const turn = new AbortController()
    const signals = []
    const start = async (_, __, controls) => {
      signals.push(controls.signal)
      turn.abort()
      return { done: new Promise(() => {}) }
    }
    jobs.addProvider({ accepts: () => true, start })
    expect((await model('render', {}, { signal: turn.signal })).error.code).toBe('ABORTED')
    await vi.waitUntil(() => signals[0].aborted)
  })

  it('may end any number of jobs, of which only old and reported ones are dropped', async () => {
    const { model, jobs } = await setUp()
    jobs.addProvider({ accepts: () => true, start: () => ({ done: Promise.resolve(success('')) }) })
    const ids = []
    for (let count = 0; count < 300; count++) {
      ids.push((await jobs.wait((await model('render')).jobId)).id)
      if (count) jobs.markReported(ids[count])
    }
    expect([0, 1, 299].map((index) => jobs.get(ids[index])?.status)).toEqual(['completed', undefined, 'completed'])
  })
})

describe('users and scopes', () => {
  it('runs a job for its user, on the arguments that were parsed once, and shows it to no other', async () => {
    let parses = 0
    const { calls, call, model } = await setUp({ parse: (args) => ({ value: { ...args, take: ++parses } }) })
    const { jobId } = await model('render', {}, { user: { id: 'ada', token: 'secret' } })
    await vi.waitUntil(() => calls.length)
    expect([calls[0].args.take, calls[0].ctx.user]).toEqual([1, { id: 'ada', token: 'secret' }])
    for (const ask of [call, model]) {
      expect((await ask('job_read', { id: jobId }, { user: { id: 'bob' } })).error.code).toBe('UNKNOWN_JOB')
      expect((await ask('job_list', {}, { user: { id: 'ada' } })).value).toHaveLength(1)
    }
  })

  it('tells only its own scope, and those around it, of a job', async () => {
    const { ctx } = await setUp()
    const scopes = { root: ctx, own: ctx.tools.createScope().ctx, other: ctx.tools.createScope().ctx }
    const heard = []
    for (const [name, scope] of Object.entries(scopes)) scope.on('jobs/change', () => heard.push(name))
    await scopes.own.tools.execute({ name: 'render', background: true })
    expect(heard).toEqual(['root', 'own'])
  })
})

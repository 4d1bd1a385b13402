import type { Context } from '@deepseek-ai/cordis'
import type { ModelSettings, SettingsInput } from '@x/adapter-deepseek'
import type { StoredAnswer } from '@x/agent'
import { messageOf } from '@x/dsh-tools'
import { Hono } from 'hono/tiny'
import { Body, refuse, userOf } from './http.ts'
import type { LiveState } from './live-state.ts'
import { mcpApi } from './mcp-api.ts'
import type { PastCall } from './past-call.ts'

const ANSWERS: StoredAnswer[] = ['allowed-once', 'allowed-session', 'rejected']
const MAX_TITLE_CHARS = 200

export function api(ctx: Context, live: LiveState): Hono {
  const { toolbox, defaultUser } = live
  const app = new Hono()
  app.route('/mcp', mcpApi(ctx))
  app.get('/events', () => live.feed.listen())
  app.get('/state', async (c) => c.json(await live.snapshot()))

  app.get('/tools', (c) => {
    const user = userOf(c, defaultUser)
    const tools = toolbox.list(user)
    if (c.req.query('brief') !== undefined) return Response.json(tools)
    return Response.json(tools.map((tool) => ({ ...tool, outputSchema: toolbox.outputSchema(tool.name, user) })))
  })
  app.get('/schemas', (c) => {
    const [name, user] = [c.req.query('tool') ?? '', userOf(c, defaultUser)]
    return Response.json({ wire: toolbox.wireSchema(name, user), output: toolbox.outputSchema(name, user) })
  })

  app.post('/approvals/:id', async (c) => {
    const [id, body] = [c.req.param('id'), await Body.of(c)]
    const given = body.text('answer')
    const answer = ANSWERS.find((each) => each === given) ?? refuse(400, `"answer" is one of ${ANSWERS.join(', ')}.`)
    const reply = { answer, by: body.optionalText('by'), note: body.optionalText('note') }
    if (!live.approvals.answer(id, answer)) await live.storedAsks.answer(id, reply, userOf(c, defaultUser), defaultUser)
    return c.json({})
  })

  app.post('/jobs/:id/cancel', (c) => {
    const jobs = ctx.get('jobs')
    const id = c.req.param('id')
    void (jobs?.get(id) ? jobs.cancel(id) : refuse(404, `There is no job ${id}.`))
    return c.json({})
  })

  app.post('/waive', async (c) => {
    ctx.get('host')?.waive((await Body.of(c)).text('plugin'))
    return c.json({})
  })

  app.route('/calls', callRoutes(live))
  app.route('/sessions', sessionRoutes(live))
  app.route('/model', modelRoutes(ctx, live))
  app.all('*', (c) => refuse(404, `There is no route ${c.req.method} ${c.req.path}.`))
  return app
}

function callRoutes({ calls, toolbox, defaultUser }: LiveState): Hono {
  const find = (id: string): PastCall => calls.get(id) ?? refuse(404, 'This call is no longer kept.')
  const app = new Hono()
  app.post('/', async (c) => {
    const body = await Body.of(c)
    const { arguments: args = {} } = body.fields
    const text = typeof args === 'string' ? args : JSON.stringify(args)
    return c.json({ id: await calls.run(toolbox, body.text('name'), text, userOf(c, defaultUser)) })
  })
  app.get('/:id', (c) => Response.json(find(c.req.param('id')).detail()))
  app.get('/:id/value', (c) => {
    const value = find(c.req.param('id')).wholeValue ?? refuse(404, 'The whole value is no longer kept.')
    return c.text(typeof value === 'string' ? value : JSON.stringify(value), 200, {
      'content-disposition': 'attachment',
    })
  })
  app.post('/:id/cancel', (c) => {
    find(c.req.param('id')).cancel?.()
    return c.json({})
  })
  return app
}

function sessionRoutes({ chats, storedAsks, defaultUser }: LiveState): Hono {
  const app = new Hono()
  app.get('/', async (c) => c.json(await chats.list(userOf(c, defaultUser))))
  app.on('POST', ['/', '/:id/messages'], async (c) =>
    c.json(await chats.send(c.req.param('id'), (await Body.of(c)).message(), userOf(c, defaultUser))),
  )
  app.get('/:id', async (c) => Response.json(await chats.page(c.req.param('id'), position(c.req.query('before')))))
  app.get('/:id/request', async (c) => {
    const seq = position(c.req.query('before')) ?? Number.POSITIVE_INFINITY
    return c.body(await chats.request(c.req.param('id'), seq), 200, { 'content-type': 'application/json' })
  })
  app.post('/:id/retry', async (c) => c.json(await chats.retry(c.req.param('id'), userOf(c, defaultUser))))
  app.post('/:id/stop', (c) => {
    chats.stop(c.req.param('id'))
    return c.json({})
  })
  app.patch('/:id', async (c) => {
    const title = (await Body.of(c)).text('title').trim()
    if (title.length > MAX_TITLE_CHARS) refuse(400, `A title may have up to ${MAX_TITLE_CHARS} characters.`)
    await chats.rename(c.req.param('id'), title)
    return c.json({})
  })
  app.delete('/:id', async (c) => {
    await chats.delete(c.req.param('id'))
    await storedAsks.refresh()
    return c.json({})
  })
  return app
}

function modelRoutes(ctx: Context, live: LiveState): Hono {
  const settings = (): ModelSettings => ctx.get('modelSettings') ?? refuse(503, 'The "deepseek" plugin is not running.')
  const inputOf = (body: Body): SettingsInput => ({
    baseURL: body.optionalText('baseURL'),
    apiKey: body.optionalText('apiKey'),
    model: body.optionalText('model'),
  })
  const app = new Hono()
  app.post('/test', async (c) => c.json(await settings().test(inputOf(await Body.of(c)))))
  app.put('/', async (c) => {
    const [service, input] = [settings(), inputOf(await Body.of(c))]
    try {
      service.save(input)
    } catch (error) {
      refuse(400, messageOf(error), (error as NodeJS.ErrnoException).code)
    }
    live.touch('model')
    return c.json({})
  })
  app.delete('/', (c) => {
    settings().forget()
    live.touch('model')
    return c.json({})
  })
  return app
}

function position(text: string | undefined): number | undefined {
  if (text === undefined) return undefined
  return /^\d+$/.test(text) ? Number(text) : refuse(400, '"before" must be the number of a record.')
}

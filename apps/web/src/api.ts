import type { Context } from '@deepseek-ai/cordis'
import type { ModelSettings, SettingsInput } from '@x/adapter-deepseek'
import { messageOf } from '@x/dsh-tools'
import type { ApprovalAnswer } from '@x/tool-service'
import { Hono } from 'hono'
import { Body, refuse } from './http.ts'
import type { LiveState } from './live-state.ts'
import type { PastCall } from './past-call.ts'

const ANSWERS: ApprovalAnswer[] = ['allowed-once', 'allowed-session', 'rejected']
const MAX_TITLE_CHARS = 200

export function api(ctx: Context, live: LiveState): Hono {
  const app = new Hono()
  app.get('/events', () => live.feed.listen())
  app.get('/state', (c) => c.json(live.snapshot()))

  app.get('/tools', (c) => c.json(live.toolbox.list()))
  app.get('/schema', (c) => Response.json(live.toolbox.wireSchema(c.req.query('tool') ?? '')))

  app.post('/approvals/:id', async (c) => {
    const given = (await Body.of(c)).text('answer')
    const answer = ANSWERS.find((each) => each === given) ?? refuse(400, `"answer" is one of ${ANSWERS.join(', ')}.`)
    if (!live.approvals.answer(c.req.param('id'), answer)) refuse(404, 'This request is no longer waiting.')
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

function callRoutes({ calls, toolbox }: LiveState): Hono {
  const find = (id: string): PastCall => calls.get(id) ?? refuse(404, 'This call is no longer kept.')
  const app = new Hono()
  app.post('/', async (c) => {
    const body = await Body.of(c)
    const { arguments: args = {} } = body.fields
    return c.json({
      id: await calls.run(toolbox, body.text('name'), typeof args === 'string' ? args : JSON.stringify(args)),
    })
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

function sessionRoutes({ chats, feed }: LiveState): Hono {
  const app = new Hono()
  app.get('/', async (c) => c.json(chats.view().available ? await chats.store.list() : []))
  app.post('/', async (c) => c.json(await chats.send(undefined, (await Body.of(c)).message())))
  app.get('/:id', async (c) =>
    Response.json(feed.stamp(await chats.page(c.req.param('id'), position(c.req.query('before'))))),
  )
  app.get('/:id/request', async (c) => {
    const seq = position(c.req.query('before')) ?? Number.POSITIVE_INFINITY
    return c.body(await chats.request(c.req.param('id'), seq), 200, { 'content-type': 'application/json' })
  })
  app.post('/:id/messages', async (c) => c.json(await chats.send(c.req.param('id'), (await Body.of(c)).message())))
  app.post('/:id/retry', async (c) => c.json(await chats.retry(c.req.param('id'))))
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

import { randomUUID } from 'node:crypto'
import { fileURLToPath } from 'node:url'
import { serve } from '@hono/node-server'
import { toUIMessageStreamResponse, toUIMessages } from '@x/bridges/ai-sdk'
import type { User } from '@x/dsh-tools'
import { mcpHandler } from '@x/mcp/server'
import { SessionError } from '@x/sessions'
import { build } from 'esbuild'
import { Hono } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { deleteCookie, setCookie } from 'hono/cookie'
import { csrf } from 'hono/csrf'
import { z } from 'zod'
import { agents, triage } from './agents.ts'
import { signIn, userById, userOf } from './users.ts'

const app = new Hono<{ Variables: { user: User } }>()

app.onError((error, c) => {
  if ('getResponse' in error) return error.getResponse()
  if (error instanceof z.ZodError || error instanceof SyntaxError) return c.text('That request is malformed.', 400)
  if (error instanceof SessionError && /FORBIDDEN|BAD_SESSION_ID/.test(error.code))
    return c.text('No such ticket.', 404)
  console.error(error)
  return c.text('Something went wrong.', 500)
})

// Signing in.

app.use('/api/*', csrf(), bodyLimit({ maxSize: 2 ** 20 }))

app.post('/api/sign-in', async (c) => {
  const { id, password } = z.object({ id: z.string(), password: z.string() }).parse(await c.req.json())
  const token = await signIn(id, password)
  if (!token) return c.text('Wrong name or password.', 401)
  setCookie(c, 'token', token, { httpOnly: true, sameSite: 'Strict' })
  return c.json({ token })
})

app.post('/api/sign-out', (c) => {
  deleteCookie(c, 'token')
  return c.json({})
})

app.use('/api/*', async (c, next) => {
  const user = await userOf(c.req.raw)
  if (!user) return c.text('Sign in first.', 401)
  c.set('user', user)
  return next()
})

app.get('/api/me', (c) => c.json(c.var.user))

// A customer's tickets. Each is a session, which only its own user can open.

app.get('/api/tickets', async (c) => {
  const tickets = await agents.sessions.list({ userId: c.var.user.id })
  return c.json(tickets.map(({ id, title }) => ({ id, title })))
})

app.post('/api/tickets', async (c) => {
  const { text } = z.object({ text: z.string().trim().min(1) }).parse(await c.req.json())
  const { value, error } = await triage(text)
  if (!value) throw new Error(`The ticket could not be sorted. ${error?.message}`)
  await using agent = agents.create({ session: randomUUID(), user: c.var.user })
  await agent.session.append('triage', value)
  await agents.sessions.rename(agent.id, `${value.summary} (${value.topic}, ${value.urgency})`)
  return c.json({ id: agent.id })
})

app.get('/api/tickets/:id', async (c) => {
  await using agent = agents.create({ session: c.req.param('id'), user: c.var.user })
  return c.json(await toUIMessages(agent))
})

app.post('/api/tickets/:id', async (c) => {
  const body = await c.req.json()
  const agent = agents.create({ session: c.req.param('id'), user: c.var.user })
  return toUIMessageStreamResponse(agent, body, { dispose: true })
})

// The manager's list. An ask is stored, so any server can answer it, at any time.

app.use('/api/asks/*', async (c, next) => (c.var.user.role === 'manager' ? next() : c.text('Managers only.', 403)))

app.get('/api/asks', async (c) => {
  const asks = (await agents.pending()).map(async ({ id, session, userId, reason }) => {
    return { id, userId, reason, ticket: (await agents.sessions.info(session))?.title }
  })
  return c.json(await Promise.all(asks))
})

app.post('/api/asks/:id', async (c) => {
  const { approved } = z.object({ approved: z.boolean() }).parse(await c.req.json())
  const [ask] = await agents.pending({ id: c.req.param('id') })
  if (!ask) return c.text('That has already been answered.', 409)
  // The turn goes on as the customer, and the log says which manager answered.
  await using agent = agents.create({ session: ask.session, user: userById(ask.userId) })
  const { text, error } = await agent.answer(ask.id, approved ? 'allowed-once' : 'rejected', { by: c.var.user.id })
  return error ? c.text(error.message, 409) : c.json({ text })
})

// The same tools, for the same users, over MCP.

const mcp = mcpHandler(agents.ctx.tools, { authenticate: userOf })
app.all('/mcp', (c) => mcp(c.req.raw))

// The page, bundled as the server starts.

const entryPoints = [fileURLToPath(new URL('page.tsx', import.meta.url))]
const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, write: false })
app.get('/page.js', (c) => c.body(outputFiles[0]?.text ?? '', 200, { 'content-type': 'text/javascript' }))
app.get('/', (c) =>
  c.html(`<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Support desk</title>
    <style>
      :root { color-scheme: light dark; font: 16px/1.5 system-ui }
      body { max-width: 40rem; margin: 2rem auto; padding: 0 1rem }
      input, button { font: inherit; margin-right: .5rem } p { white-space: pre-wrap } li { margin: .5rem 0 }
      .user { font-weight: 600 } [role=alert] { color: crimson }
    </style>
    <main></main><script src="/page.js"></script>`),
)

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(process.env.PORT ?? 3000) }, ({ port }) => {
  console.log(`The desk is at http://127.0.0.1:${port}`)
  const { setupAdvice } = agents.ctx.llm.adapter()
  if (setupAdvice) console.warn(setupAdvice)
})

import { readFile } from 'node:fs/promises'
import type { Context } from '@deepseek-ai/cordis'
import type { User } from '@x/dsh-tools'
import { Hono } from 'hono/tiny'
import { getMimeType } from 'hono/utils/mime'
import { api } from './api.ts'
import { evalRoutes } from './evals/routes.ts'
import { answerError, refuse } from './http.ts'
import { LiveState } from './live-state.ts'

const PAGE = new URL('./page/', import.meta.url)

// A preview frame inherits this policy, which is why inline styles are allowed.
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "connect-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  'img-src data:',
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ')

/** The page and its API. The door in front has already checked who is asking. */
export function createApp(ctx: Context, defaultUser: User | undefined, casesFile?: string): Hono {
  const app = new Hono().onError(answerError)
  app.use(async (c, next) => {
    await next()
    const { headers } = c.res
    headers.set('content-security-policy', POLICY)
    headers.set('x-content-type-options', 'nosniff')
    headers.set('referrer-policy', 'same-origin')
    if (!headers.has('cache-control')) headers.set('cache-control', 'no-store')
  })
  const live = new LiveState(ctx, defaultUser)
  app.route('/api/evals', evalRoutes(ctx, live, casesFile))
  app.route('/api', api(ctx, live))
  app.get('/assets/:name', async (c) => {
    const name = c.req.param('name')
    const bytes = /^\w[\w.-]*$/.test(name) && (await readFile(new URL(`assets/${name}`, PAGE)).catch(() => undefined))
    return c.body(bytes || refuse(404, 'There is no such file.'), 200, {
      'content-type': getMimeType(name) ?? 'application/octet-stream',
      'cache-control': 'private, max-age=31536000, immutable',
    })
  })
  app.get('*', async (c) => c.html(await readFile(new URL('index.html', PAGE), 'utf8')))
  return app
}

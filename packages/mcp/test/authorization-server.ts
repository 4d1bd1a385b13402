import { createHash } from 'node:crypto'
import { createTools } from '@x/tool-service'
import { Hono } from 'hono'
import { onTestFinished } from 'vitest'
import { mcpHandler } from '../src/server.ts'
import { serveFetch, tool } from './support.ts'

/** An MCP server, and an authorization server for it that agrees at once. Each refresh token is good for one use. */
export async function protectedServer() {
  const state = { serial: 0, isExpired: false, isRevoked: false, isDown: false, refuses: false, grants: [], seen: [] }
  let challenge = ''
  const app = new Hono()
    .use((c, next) => {
      state.seen.push(JSON.stringify(c.req.header()))
      return state.isDown ? c.text('Down.', 503) : next()
    })
    .get('/.well-known/oauth-authorization-server', (c) =>
      c.json({
        issuer,
        authorization_endpoint: `${issuer}/authorize`,
        token_endpoint: `${issuer}/token`,
        registration_endpoint: `${issuer}/register`,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
      }),
    )
    .post('/register', async (c) => c.json({ ...(await c.req.json()), client_id: 'registered' }, 201))
    .get('/authorize', (c) => {
      const query = c.req.query()
      challenge = query.code_challenge
      const answer = state.refuses ? { error: 'access_denied' } : { code: 'the-code' }
      return c.redirect(`${query.redirect_uri}?${new URLSearchParams({ ...answer, state: query.state })}`)
    })
    .post('/token', async (c) => {
      if (state.failsTokens) return c.text('Down.', 503)
      const form = await c.req.parseBody()
      state.grants.push(form.grant_type)
      const isGood = form.refresh_token
        ? form.refresh_token === `refresh-${state.serial}` && !state.isRevoked
        : createHash('sha256').update(form.code_verifier).digest('base64url') === challenge
      if (!isGood) return c.json({ error: 'invalid_grant' }, 400)
      state.serial++
      state.isExpired = false
      return c.json({
        token_type: 'Bearer',
        access_token: `access-${state.serial}`,
        refresh_token: `refresh-${state.serial}`,
      })
    })
  const issuer = await serveFetch(app.fetch)

  const tools = await createTools()
  tools.register(tool('search', () => 'found', { readOnly: true }))
  const authenticate = ({ headers }) =>
    !state.isExpired && headers.get('authorization') === `Bearer access-${state.serial}` && { id: 'ada' }
  const handle = mcpHandler(tools, { authenticate, authorizationServer: issuer })
  onTestFinished(handle.close)
  return { url: `${await serveFetch(handle)}/mcp`, state }
}

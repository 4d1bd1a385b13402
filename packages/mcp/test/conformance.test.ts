import { execFile } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { createTools } from '@x/tool-service'
import { expect, test } from 'vitest'
import { mcpHandler } from '../src/server.ts'
import { entryOf, fixture, scratchFolder, serveFetch, tool } from './support.ts'

const SERVER_SCENARIOS = [
  'server-initialize',
  'ping',
  'tools-list',
  'tools-call-simple-text',
  'tools-call-image',
  'tools-call-audio',
  'tools-call-embedded-resource',
  'tools-call-mixed-content',
  'tools-call-error',
  'tools-call-with-progress',
  'tools-call-elicitation',
  'json-schema-2020-12',
  'server-sse-multiple-streams',
  'server-session-lifecycle',
  'server-stateless',
  'caching',
  'dns-rebinding-protection',
  'http-header-validation',
  'http-custom-header-server-validation',
]

const AUTHORIZATION_SCENARIOS = [
  'metadata-default',
  'metadata-var1',
  'metadata-var2',
  'metadata-var3',
  'basic-cimd',
  'scope-from-www-authenticate',
  'scope-from-scopes-supported',
  'scope-omitted-when-undefined',
  'scope-step-up',
  'scope-retry-limit',
  'token-endpoint-auth-basic',
  'token-endpoint-auth-post',
  'token-endpoint-auth-none',
  'pre-registration',
  '2025-03-26-oauth-metadata-backcompat',
  '2025-03-26-oauth-endpoint-fallback',
  'resource-mismatch',
  'offline-access-scope',
  'offline-access-not-supported',
  'authorization-server-migration',
  'iss-supported',
  'iss-not-advertised',
  'iss-supported-missing',
  'iss-wrong-issuer',
  'iss-unexpected',
  'iss-normalized',
  'metadata-issuer-mismatch',
  'client-credentials-jwt',
  'client-credentials-basic',
]

const CLIENT_SCENARIOS = [
  'initialize',
  'tools_call',
  'request-metadata',
  'http-standard-headers',
  'http-custom-headers',
  'http-invalid-tool-headers',
  'json-schema-ref-no-deref',
  'json-schema-2020-12-preservation',
  'sse-retry',
  ...AUTHORIZATION_SCENARIOS.map((name) => `auth/${name}`),
]

/** Some scenarios also try prompts, resources, or a tool that needs sampling. */
const NOT_OFFERED = /^(prompts|resources)\/|test_missing_capability/

/** Runs the suite, and gives the statuses of one scenario's checks. */
async function runSuite(...args) {
  const folder = scratchFolder()
  const preload = pathToFileURL(fixture('conformance-preload.mjs')).href
  const argv = ['--import', preload, entryOf('conformance'), ...args, '--output-dir', folder]
  const env = { ...process.env, DSH_DATA_DIR: join(folder, 'data') }
  await new Promise((done) => execFile(process.execPath, argv, { cwd: folder, env }, done))
  return (scenario) => {
    const results = readdirSync(folder, { recursive: true })
      .map((name) => name.replaceAll('\\', '/'))
      .find((name) => new RegExp(`^(server-)?${scenario}-\\d{4}-`).test(name))
    const checks = JSON.parse(readFileSync(join(folder, results, 'checks.json'), 'utf8'))
    const counted = checks.filter(
      ({ status, errorMessage }) => !/INFO|SKIPPED/.test(status) && !NOT_OFFERED.test(errorMessage),
    )
    return new Set(counted.map((check) => check.errorMessage ?? check.status))
  }
}

test('the server passes the scenarios that apply to it', async () => {
  const showing = (name, ...blocks) => tool(name, () => null, { output: { render: () => blocks } })
  const image = { type: 'image', mediaType: 'image/png', data: 'AAAA' }
  const resource = { type: 'resource', resource: { uri: 'test://note', mimeType: 'text/plain', text: 'A note.' } }
  const parameters = {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    type: 'object',
    $defs: { address: { type: 'object' } },
    properties: { address: { $ref: '#/$defs/address' } },
    additionalProperties: false,
  }
  const tools = await createTools()
  for (const definition of [
    tool('test_simple_text', () => 'Some text.'),
    showing('test_image_content', image),
    showing('test_audio_content', { type: 'audio', mediaType: 'audio/wav', data: 'AAAA' }),
    showing('test_embedded_resource', resource),
    showing('test_multiple_content_types', { type: 'text', text: 'Both:' }, image, resource),
    tool('test_error_handling', () => Promise.reject(new Error('As asked.'))),
    tool('test_tool_with_progress', async (_, ctx) => {
      for (const current of [0, 50, 100]) ctx.progress({ current, total: 100 })
    }),
    tool('test_elicitation', () => 'Approved.', { needsApproval: true, parameters: { message: { type: 'string' } } }),
    tool('json_schema_2020_12_tool', () => '', { parameters }),
    tool('test_trigger_tool_change', () => void tools.register(tool('test_added', () => ''))),
    tool('test_headers', () => '', { parameters: { region: { type: 'string', 'x-mcp-header': 'Region' } } }),
  ]) {
    tools.register(definition)
  }
  const handle = mcpHandler(tools, {
    authenticate: () => ({ id: 'suite' }),
    askClient: true,
    origins: (page) => page === origin,
  })
  const origin = await serveFetch(handle)
  const statusesOf = await runSuite('server', '--url', `${origin}/mcp`, '--suite', 'all')
  for (const scenario of SERVER_SCENARIOS) expect.soft([...statusesOf(scenario)], scenario).toEqual(['SUCCESS'])
})

test.each(CLIENT_SCENARIOS)('the client passes %s', async (scenario) => {
  const command = `"${process.execPath}" "${fixture('conformance-client.mjs')}"`
  const statusesOf = await runSuite('client', '--command', command, '--scenario', scenario, '--timeout', '55000')
  expect([...statusesOf(scenario)]).toEqual(['SUCCESS'])
})

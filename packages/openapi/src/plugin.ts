import type { Context } from '@deepseek-ai/cordis'
import { messageOf, type ToolDefinition } from '@x/dsh-tools'
import type { ToolMode } from '@x/tool-service'
import { RemoteTools, remoteProblem, urlProblem } from '@x/tool-service/internal'
import { Config, type OpenApiConfig, type Settings } from './config.ts'
import { loadDocument } from './document/load.ts'
import { type Operation, operationsOf } from './document/operations.ts'
import { Authorizer } from './request/credentials.ts'
import { isRead } from './request/http.ts'
import { select, trusted } from './selection.ts'
import { toolOf } from './tool.ts'

/** Many model servers take no more tools than this in a request. */
const MAX_OFFERED_TOOLS = 128
/** About 50,000 tokens. */
const MAX_OFFERED_CHARS = 200_000
const MAX_LISTED_SKIPS = 20
/** The request's own deadline comes first, since only it knows whether anything was sent. */
const DEADLINE_GRACE_MS = 2000

/**
 * Registers the operations of each configured API, as `api__operationId`.
 *
 * @example await ctx.plugin(openapi, { apis: { shop: { document: './shop.yaml' } } })
 */
export const openapi = {
  name: 'openapi',
  inject: ['tools'],
  Config,
  async apply(ctx: Context, { apis = {} }: OpenApiConfig): Promise<void> {
    const loading = Object.entries(apis)
      .filter(([, api]) => !api.disabled)
      .map(([name, api]) =>
        addApi(ctx, name, { ...api, timeoutMs: api.timeoutMs ?? ctx.tools.settings.timeoutMs } as Settings).catch(
          (error) => {
            throw new Error(`API "${name}": ${messageOf(error)}`)
          },
        ),
      )
    await Promise.all(loading)
  },
}

async function addApi(ctx: Context, name: string, settings: Settings): Promise<void> {
  const problem =
    remoteProblem(name, settings) ??
    (settings.baseURL === undefined ? undefined : urlProblem('baseURL', settings.baseURL))
  if (problem) throw new Error(problem)
  const warn = (text: string): void => ctx.logger.warn('%s: %s', name, text)
  const document = await loadDocument(settings)
  const api = { document, settings, authorizer: new Authorizer(document, settings) }
  const skips: string[] = []
  const all = operationsOf(document, name, (text) => skips.push(text))
  const operations = select(all, settings)
  const reads = operations.filter(({ method }) => isRead(method)).map((operation) => operation.name)

  const { tools } = ctx
  new RemoteTools<Operation>(tools, {
    name,
    config: { trust: [...reads, ...trusted(all, settings, warn)], timeoutMs: settings.timeoutMs + DEADLINE_GRACE_MS },
    ask: {
      reason: `It may change something through the API "${name}".`,
      translations: { zh: `它可能通过 API“${name}”做出更改。` },
    },
    define: (operation) => toolOf(operation, api),
    warn: (text) => skips.push(text),
  }).update(operations)

  const added = operations.flatMap((operation) => tools.get(`${name}__${operation.name}`) ?? [])
  if (!added.length) throw new Error(`no operation is left to be a tool${skips.length ? `: ${skips[0]}` : '.'}`)
  for (const skip of skips.slice(0, MAX_LISTED_SKIPS)) warn(skip)
  if (skips.length > MAX_LISTED_SKIPS) warn(`skipped ${skips.length - MAX_LISTED_SKIPS} more.`)
  const missing = [...document.references.missing].slice(0, MAX_LISTED_SKIPS)
  if (missing.length) warn(`these schemas are not in the document, so any value is taken: ${missing.join(', ')}`)
  if (isTooMuch(added, tools.settings.mode)) {
    const advice = 'Choose some with "include", or set "mode: search" on the "tools" row.'
    warn(`its ${added.length} tools are too much to offer a model whole. ${advice}`)
  }
}

function isTooMuch(tools: ToolDefinition[], mode: ToolMode): boolean {
  if (mode === 'search') return false
  if (tools.length > MAX_OFFERED_TOOLS) return true
  // Code Mode declares results too.
  const offered = tools.map(({ description, parameters, output }) => [
    description,
    parameters,
    mode !== 'native' && output?.schema,
  ])
  return JSON.stringify(offered).length > MAX_OFFERED_CHARS
}

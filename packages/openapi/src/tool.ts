import type { Finished, JsonObject, JsonSchema, ToolContext } from '@x/dsh-tools'
import { lazySchema } from '@x/dsh-tools/internal'
import type { RemoteTool } from '@x/tool-service/internal'
import type { Settings } from './config.ts'
import type { Document } from './document/load.ts'
import type { Operation } from './document/operations.ts'
import type { References } from './document/references.ts'
import { standalone } from './document/schemas.ts'
import type { OperationObject } from './document/types.ts'
import { type Inputs, inputsOf } from './inputs.ts'
import { encodeBody, fileReader } from './request/body.ts'
import { buildRequest, type Endpoint } from './request/build.ts'
import type { Authorizer } from './request/credentials.ts'
import { ExchangeError, exchange, isRead } from './request/http.ts'
import { type Choice, chooseMedia } from './request/media.ts'
import { baseOf } from './request/server.ts'
import { failureOf, resultOf } from './response.ts'
import { hiderOf, refuseMarks } from './secrets.ts'

export interface Api {
  document: Document
  settings: Settings
  authorizer: Authorizer
}

/** Throws, with the reason, for an operation that cannot be a tool. */
export function toolOf(operation: Operation, api: Api): RemoteTool {
  const { method, path } = operation
  const { summary, description, deprecated, inputs } = planOf(operation, api)
  const paragraphs = [
    deprecated === true && 'Deprecated.',
    summary !== description && summary,
    description,
    `${method} ${path}`,
  ]
  // Most of a large document's operations are never called, so a plan is kept only from its first use on.
  let kept: Plan | undefined
  const plan = (): Plan => {
    kept ??= planOf(operation, api)
    return kept
  }
  const returned = (): JsonSchema | undefined => {
    const success = successOf(operation.read(), api.document.references)
    return success?.kind === 'json' && success.schema
      ? standalone(success.schema, api.document.references, 'response')
      : undefined
  }
  return {
    title: summary ? String(summary) : undefined,
    description: paragraphs.flatMap((text) => (text ? withoutMarkup(String(text)) : [])).join('\n\n'),
    parameters: inputs.schema,
    output: { schema: lazySchema(returned) },
    ...(isRead(method) && { readOnly: true, isConcurrencySafe: true, idempotent: true }),
    execute: (args: JsonObject, ctx: ToolContext) => call(plan(), args, ctx, api),
  }
}

/** All that is known of an operation's requests before a call. */
interface Plan extends OperationObject {
  inputs: Inputs
  endpoint: Endpoint
}

function planOf({ method, path, read }: Operation, { document, settings, authorizer }: Api): Plan {
  if (method === 'TRACE') throw new Error('TRACE would echo the credentials.')
  const operation = read()
  const base = baseOf(operation.servers, settings, document.url)
  const inputs = inputsOf(path, operation, document.references, authorizer)
  const success = successOf(operation, document.references)
  const accept = success?.kind === 'json' ? success.type : undefined
  return { ...operation, inputs, endpoint: { method, base, path, parameters: inputs.parameters, accept } }
}

async function call(
  { inputs, endpoint, security }: Plan,
  args: JsonObject,
  ctx: ToolContext,
  api: Api,
): Promise<Finished> {
  const { maxResponseBytes: maxBytes, maxUploadBytes, timeoutMs } = api.settings
  const { additions, secrets } = await api.authorizer.authorize(security, ctx.user)
  refuseMarks(args, secrets)
  const body =
    inputs.body && args.body !== undefined
      ? await encodeBody(args.body, inputs.body, inputs.schema, fileReader(ctx, maxUploadBytes))
      : undefined
  const request = buildRequest(endpoint, args, additions, body)
  const hide = hiderOf(secrets)
  const answer = await exchange(request, { maxBytes, timeoutMs, signal: ctx.signal }).catch((error) => {
    throw error instanceof ExchangeError ? failureOf(request, error, hide) : error
  })
  return resultOf(request, answer, endpoint.accept !== undefined, hide)
}

/** What the first successful response with a body holds. */
function successOf({ responses }: OperationObject, references: References): Choice | undefined {
  for (const [status, response] of Object.entries(responses ?? {})) {
    try {
      const media = status.startsWith('2') && chooseMedia(references.follow(response)?.content)
      if (media) return media
    } catch {
      // The operation can be called without it.
    }
  }
  return undefined
}

/** A description may hold HTML. Only these tags go, since `<owner>` is as likely to be a placeholder. */
const withoutMarkup = (text: string): string => text.replace(/<\/?(p|a|b|i|em|strong|code|span)( [^<>]*)?>/g, '').trim()

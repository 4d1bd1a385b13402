// Swagger 2.0 in the terms of OpenAPI 3. Its schemas need no change.
import type { JsonSchema } from '@x/dsh-tools'
import type { References } from './references.ts'
import type { Content, Media, OperationObject, Parameter, RequestBody, Root, Serialization, Server } from './types.ts'

type OldParameter = Parameter & { type?: string; collectionFormat?: string }

const STYLES: Record<string, string> = { ssv: 'spaceDelimited', pipes: 'pipeDelimited', tsv: 'tabDelimited' }

/** `operation.parameters` must already be free of references. */
export function upgrade(operation: OperationObject, root: Root, references: References, url?: URL): OperationObject {
  const parameters: OldParameter[] = operation.parameters ?? []
  const { consumes = root.consumes, produces = root.produces, schemes = root.schemes } = operation
  const responses = Object.entries(operation.responses ?? {}).map(([status, response]) => {
    const schema = status.startsWith('2') ? references.follow(response)?.schema : undefined
    return [status, schema ? { content: contentOf(produces, { schema }) } : {}]
  })
  return {
    ...operation,
    parameters: parameters
      .filter((parameter) => parameter.in !== 'body' && parameter.in !== 'formData')
      .map((parameter) => ({ ...parameter, ...serializationOf(parameter), schema: schemaOf(parameter) })),
    requestBody: bodyOf(parameters, consumes),
    responses: Object.fromEntries(responses),
    servers: [serverOf(root, schemes, url)],
  }
}

function serverOf({ host, basePath = '/' }: Root, schemes: string[] | undefined, url: URL | undefined): Server {
  if (!host) return { url: basePath }
  const preferred = url?.protocol.slice(0, -1) ?? 'https'
  return { url: `${!schemes?.length || schemes.includes(preferred) ? preferred : schemes[0]}://${host}${basePath}` }
}

function bodyOf(parameters: OldParameter[], consumes: string[] | undefined): RequestBody | undefined {
  const body = parameters.find((parameter) => parameter.in === 'body')
  if (body) return { ...body, content: contentOf(consumes, { schema: body.schema }) }
  const fields = parameters.filter((parameter) => parameter.in === 'formData')
  if (!fields.length) return undefined
  const required = fields.filter((field) => field.required).map(({ name }) => name)
  const properties = Object.fromEntries(fields.map((field) => [field.name, schemaOf(field)]))
  const encoding = Object.fromEntries(fields.map((field) => [field.name, serializationOf(field)]))
  const isMultipart =
    fields.some(({ type, items }: OldParameter & { items?: OldParameter }) => (items?.type ?? type) === 'file') ||
    consumes?.find((type) => type.includes('form'))?.startsWith('multipart/')
  const type = isMultipart ? 'multipart/form-data' : 'application/x-www-form-urlencoded'
  const schema: JsonSchema = { type: 'object', properties, required, additionalProperties: false }
  return { required: required.length > 0, content: { [type]: { schema, encoding } } }
}

const contentOf = (types: string[] | undefined, media: Media): Content =>
  Object.fromEntries((types?.length ? types : ['application/json']).map((type) => [type, media]))

/** A parameter carries its schema's keywords itself. */
const schemaOf = ({ required, schema, ...keywords }: OldParameter): JsonSchema => schema ?? (keywords as JsonSchema)

function serializationOf({ type, collectionFormat = 'csv' }: OldParameter): Serialization {
  return type === 'array' ? { style: STYLES[collectionFormat], explode: collectionFormat === 'multi' } : {}
}

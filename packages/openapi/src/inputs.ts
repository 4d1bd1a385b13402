// An operation's parameters and body as a tool's arguments.
import type { JsonSchema } from '@x/dsh-tools'
import type { References } from './document/references.ts'
import { flatten, standalone } from './document/schemas.ts'
import { asTyped, isRounded, withFlags } from './document/slips.ts'
import type { OperationObject, Parameter } from './document/types.ts'
import type { Authorizer } from './request/credentials.ts'
import { type Choice, chooseMedia } from './request/media.ts'
import { checkStyle } from './request/styles.ts'

/** Where two parameters share a name, the one whose place comes first here keeps it. */
const PLACES = ['path', 'query', 'header', 'cookie']

export interface Inputs {
  schema: JsonSchema
  /** By the name of the argument. */
  parameters: Map<string, Parameter>
  body: Choice | undefined
}

export function inputsOf(
  path: string,
  operation: OperationObject,
  references: References,
  authorizer: Authorizer,
): Inputs {
  const requestBody = withFlags(references.follow(operation.requestBody) ?? {})
  const body = bodyOf(chooseMedia(requestBody.content), references)
  for (const how of [...(operation.parameters ?? []), ...Object.values(body?.encoding ?? {})]) checkStyle(how)
  const parameters = new Map<string, Parameter>()
  for (const parameter of parametersOf(path, operation).filter((each) => !authorizer.owns(each))) {
    let argument = parameter.name
    while (parameters.has(argument) || (body && argument === 'body')) argument = `${parameter.in}_${argument}`
    parameters.set(argument, parameter)
  }

  const fields = [...parameters].map(([name, { schema, content, description, required }]) => ({
    name,
    schema: schema ?? chooseMedia(content)?.schema ?? { type: 'string' as const },
    description,
    required,
  }))
  if (body)
    fields.push({
      name: 'body',
      schema: body.schema ?? {},
      description: requestBody.description,
      required: requestBody.required,
    })
  const properties = fields.map(({ name, schema, description }) => [
    name,
    description ? { ...schema, description } : schema,
  ])
  const isUpload = body?.kind === 'multipart' || body?.kind === 'bytes'
  const schema = standalone(
    { type: 'object', properties: Object.fromEntries(properties), additionalProperties: false },
    references,
    isUpload ? 'upload' : 'request',
  )

  const required = fields.filter((field) => field.required === true)
  for (const { name, schema: given } of required) {
    // The API insists on a value, so here the default is ours to send.
    const source = name === 'body' ? {} : flatten(given, references)
    const fallback = asTyped(source.default ?? null, source)
    if (fallback === null || isRounded(fallback)) schema.required = [...(schema.required ?? []), name]
    else Object.assign(schema.properties?.[name] as JsonSchema, { default: fallback })
  }
  return { schema, parameters, body }
}

/** The path's own placeholders decide its parameters, whether or not the document declares them. */
function parametersOf(path: string, { parameters = [] }: OperationObject): Parameter[] {
  const stray = parameters.find((parameter) => !PLACES.includes(parameter.in))
  if (stray)
    throw new Error(`the parameter "${stray.name}" is in "${stray.in}", which is none of ${PLACES.join(', ')}.`)
  const placeholders = new Set(path.match(/(?<=\{)[^{}]+(?=\})/g))
  const inPath = [...placeholders].map((name) => ({
    ...parameters.find((parameter) => parameter.in === 'path' && parameter.name === name),
    name,
    in: 'path',
    required: true,
  }))
  const others = PLACES.slice(1).flatMap((place) => parameters.filter((parameter) => parameter.in === place))
  return [...inPath, ...others.map((parameter) => ({ ...parameter, name: String(parameter.name) }))]
}

function bodyOf(media: Choice | undefined, references: References): Choice | undefined {
  if (!media) return undefined
  const schema = flatten(media.schema, references)
  const isFile = schema.format === 'binary' || (schema.type as string) === 'file'
  if (media.kind === 'bytes' && !isFile && (schema.properties || schema.items)) {
    throw new Error(`its body is ${media.type}, which cannot be written from JSON.`)
  }
  if (isFile || (media.kind === 'bytes' && schema.type !== 'string')) {
    return { ...media, kind: 'bytes', schema: { type: 'string', format: 'binary', description: schema.description } }
  }
  if (media.kind === 'bytes' || media.kind === 'text') {
    const text: JsonSchema =
      schema.type === 'string' ? schema : { type: 'string', description: `The body as ${media.type}.` }
    return { ...media, kind: 'text', schema: text }
  }
  // Stripe gives each GET a form that may have no fields.
  const isEmpty =
    media.kind === 'form' && schema.additionalProperties === false && !Object.keys(schema.properties ?? {}).length
  return isEmpty && !(schema.anyOf ?? schema.oneOf) ? undefined : media
}

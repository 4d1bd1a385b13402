// Our tools, as MCP describes them.
import type { Tool } from '@modelcontextprotocol/server'
import type { JsonSchema, ToolDefinition, ToolSchema } from '@x/dsh-tools'
import { mapSubschemas } from '@x/dsh-tools/internal'
import { mendName, mendSchema } from '@x/dsh-tools/wire'
import type { Client } from './client.ts'

export const listedName = (name: string): string => (/^[\w.-]{1,128}$/.test(name) ? name : mendName(name))

export function describe(offer: ToolSchema, tool: ToolDefinition | undefined, client: Client): Tool {
  const name = listedName(offer.name)
  const { title = name === offer.name ? undefined : offer.name, readOnly, idempotent } = tool ?? {}
  const output = promisedSchema(tool, client)
  const hasHints = (title ?? readOnly ?? idempotent) !== undefined
  return {
    name,
    title,
    description: offer.description,
    inputSchema: inputSchemaOf(offer),
    outputSchema: output && (outputSchemaFor(output, client) as Tool['outputSchema']),
    annotations: hasHints ? { title, readOnlyHint: readOnly, idempotentHint: idempotent } : undefined,
  }
}

const mendedSchemas = new WeakMap<JsonSchema, JsonSchema>()

/** Mended once, since that would be most of the work of every listing. */
export function inputSchemaOf({ parameters }: ToolSchema): Tool['inputSchema'] {
  const mended = mendedSchemas.get(parameters) ?? {
    ...dialectOf(parameters),
    ...mendSchema(parameters, ['mcp', 'vscode', 'anthropic']),
  }
  mendedSchemas.set(parameters, mended)
  return mended as Tool['inputSchema']
}

/** The schema that this client is told the tool's values have. With none, it gets the content alone. */
export function promisedSchema(tool: ToolDefinition | undefined, client: Client): JsonSchema | undefined {
  const { schema, enforce } = tool?.output ?? {}
  // A client refuses a value that is off its schema, so one that is not enforced is no promise.
  if (!schema || enforce === false || client.isModelHost) return undefined
  const { description, properties = {}, ...rules } = schema
  // Nor is one that admits any value, as that of `call_tool` does.
  return [rules, ...Object.values(properties)].some((part) => Object.keys(part).length) ? schema : undefined
}

/** Before revision 2026-07-28 a value must be an object, so any other goes as `{ result }`. */
export const isWrapped = (schema: JsonSchema, client: Client): boolean => !client.isModern && schema.type !== 'object'

function outputSchemaFor(schema: JsonSchema, client: Client): JsonSchema {
  const wraps = isWrapped(schema, client)
  // Mended as a property, since the rules for a root are meant for arguments.
  const holder = mendSchema({ properties: { result: wraps ? movedToResult(schema) : schema } }, ['vscode'])
  return wraps ? { ...dialectOf(schema), ...holder, required: ['result'] } : (holder.properties?.result as JsonSchema)
}

function movedToResult(schema: JsonSchema): JsonSchema {
  // References under an `$id` start from there.
  if (schema.$id) return schema
  const moved = mapSubschemas(schema, movedToResult)
  if (moved.$ref) moved.$ref = moved.$ref.replace(/^#(?=\/|$)/, '#/properties/result')
  return moved
}

const dialectOf = ({ $schema }: JsonSchema): JsonSchema => ($schema ? { $schema } : {})

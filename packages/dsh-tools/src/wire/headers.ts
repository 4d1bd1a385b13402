// MCP's `x-mcp-header`, with which a schema has a client copy an argument into an HTTP header.
import { type JsonSchema, mapSubschemas } from '../schema/json-schema.ts'
import { omit } from './edits.ts'

const KEYWORD = 'x-mcp-header'
const HEADER_NAME = /^[!#$%&'*+.^`|~\w-]+$/

/** Takes out each mark that the spec forbids. Returns the same object where there is none. */
export function withoutInvalidHeaders(root: JsonSchema): JsonSchema {
  const names = new Set<string>()
  let isChanged = false
  const visit = (schema: JsonSchema, isPlainProperty: boolean): JsonSchema => {
    const leadsOn = isPlainProperty || schema === root
    const visited = mapSubschemas(schema, (child, [keyword]) => visit(child, leadsOn && keyword === 'properties'))
    const name = schema[KEYWORD]
    if (name === undefined) return visited
    const isFreeName = typeof name === 'string' && HEADER_NAME.test(name) && !names.has(name.toLowerCase())
    if (isFreeName && isPlainProperty && /^(string|integer|boolean)$/.test(String(schema.type))) {
      names.add(name.toLowerCase())
      return visited
    }
    isChanged = true
    return omit(visited, [KEYWORD])
  }
  const mended = visit(root, false)
  return isChanged ? mended : root
}

import type { JsonSchema } from '@x/dsh-tools'
import { mapSubschemas } from '@x/dsh-tools/internal'

/**
 * A server's regular expressions are in its own language's dialect, and a slow one would stall this whole process.
 * They are left for the server to enforce, and the description tells the model of them.
 */
export function withoutPatterns(root: JsonSchema): JsonSchema {
  const hasPattern = (schema: unknown): boolean => /"pattern":"|"patternProperties":/.test(JSON.stringify(schema) ?? '')
  // In these, a looser part would make the whole stricter.
  const loosen = ({ not, oneOf, if: condition, ...rest }: JsonSchema): JsonSchema => {
    const { pattern, patternProperties, ...node } = mapSubschemas({ ...(oneOf && { anyOf: oneOf }), ...rest }, loosen)
    if (pattern !== undefined) node.description = `${node.description ?? ''} Must match ${pattern}`.trim()
    if (patternProperties) {
      node.additionalProperties = true
      delete node.unevaluatedProperties
    }
    return node
  }
  return hasPattern(root) ? loosen(root) : root
}

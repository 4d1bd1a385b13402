// Checks that ajv's own versions make quadratic or worse, which would let one argument freeze the host.
import { createContext, Script } from 'node:vm'
import type { FuncKeywordDefinition } from 'ajv'
import { ToolError } from '../errors.ts'
import { isRecord } from '../json.ts'
import { compilePattern } from '../schema/json-schema.ts'

const PATTERN_LIMIT_MS = 1000
let timed: { script: Script; context: { expression?: RegExp; text?: string } } | undefined

/** A pattern whose match is cut off if it backtracks without end. Timing costs, so it is kept for texts that could. */
export function boundedPattern(pattern: string): { test(text: string): boolean; toString(): string } {
  const expression = compilePattern(pattern)
  const safeLength = /\)[*+{]/.test(pattern) ? 16 : 256
  return {
    toString: () => String(expression),
    test(text) {
      if (text.length <= safeLength) return expression.test(text)
      timed ??= { script: new Script('expression.test(text)'), context: createContext({}) }
      try {
        return timed.script.runInContext(Object.assign(timed.context, { expression, text }), {
          timeout: PATTERN_LIMIT_MS,
        })
      } catch {
        throw new ToolError(
          'LIMIT',
          `A text could not be matched against the pattern ${pattern} within the limit of ${PATTERN_LIMIT_MS} ms.`,
        )
      } finally {
        timed.context.text = undefined
      }
    },
  }
}

const sortKeys = (_key: string, value: unknown): unknown =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value

export const uniqueItems: FuncKeywordDefinition = {
  keyword: 'uniqueItems',
  type: 'array',
  errors: false,
  error: { message: 'must not have duplicate items' },
  validate: (isOn: boolean, items: unknown[]) =>
    !isOn || new Set(items.map((item) => JSON.stringify(item, sortKeys))).size === items.length,
}

export function isBase64(text: string): boolean {
  const bare = text.replace(/\r?\n/g, '')
  return bare.length % 4 === 0 && !/[^A-Za-z0-9+/]/.test(bare.replace(/={1,2}$/, ''))
}

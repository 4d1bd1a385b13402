// Checks that ajv's own versions make quadratic or worse, so that ordinary large input would meet the time limit.
import type { FuncKeywordDefinition } from 'ajv'
import { isRecord } from '../json.ts'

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

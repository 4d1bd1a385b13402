import fc from 'fast-check'
import { expect, test } from 'vitest'
import { indent, indented, parseExactly } from '../page/src/ui/json.ts'

test('indents JSON as the language does, and loses nothing of one that is cut short', () => {
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 5 }), fc.nat(), (value, cut) => {
      const json = JSON.stringify(value)
      expect(indented(json)).toBe(JSON.stringify(value, null, 2))
      expect(parseExactly(json)).toEqual(JSON.parse(json))
      const start = json.slice(0, cut % json.length)
      expect(indent(start).replace(/\s/g, '')).toBe(start.replace(/\s/g, ''))
    }),
  )
})

test('never changes a number, the order of keys, or text that is not JSON', () => {
  expect(indented('{"id":1234567890123456789,"2":1.10}')).toBe('{\n  "id": 1234567890123456789,\n  "2": 1.10\n}')
  expect(indented('{a: 1, b}')).toBe('{a: 1, b}')
  for (const json of ['[1234567890123456789]', '[1e999]']) expect(parseExactly(json)).toBeUndefined()
})

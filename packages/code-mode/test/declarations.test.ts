import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { toDefinition } from '@x/dsh-tools/internal'
import fc from 'fast-check'
import ts from 'typescript'
import { expect, it, onTestFinished } from 'vitest'
import { declarationsOf } from '../src/index.ts'

function typeErrors(source) {
  const folder = mkdtempSync(join(tmpdir(), 'declarations-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const file = join(folder, 'program.ts')
  writeFileSync(file, `${source}\nexport {}`)
  const options = { strict: true, types: [], lib: ['lib.es2022.d.ts'], target: 'es2022', module: 'es2022' }
  const program = ts.createProgram([file], ts.convertCompilerOptionsFromJson({ ...options, lib: ['es2022'] }).options)
  return ts.getPreEmitDiagnostics(program).map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'))
}

const define = (name, parameters, schema) =>
  toDefinition({ name, description: 'Does it.', parameters, output: schema && { schema }, execute() {} })

it('tells what a type cannot', () => {
  const parameters = {
    path: { type: 'string', required: true, description: 'Where,\nsuch as **/*.ts.' },
    depth: { type: 'integer', minimum: 1, default: 2 },
  }
  expect(declarationsOf([define('fs.count', parameters, { type: 'number' })])).toBe(`declare const tools: {
  /** Does it. */
  "fs.count"(args: {
    /** Where, such as **\\/*.ts. */
    path: string
    /** @integer @default 2 @minimum 1 */
    depth?: number
  }): Promise<number>
}
`)
})

it('admits right calls and refuses wrong ones', () => {
  const node = { type: 'object', properties: { children: { type: 'array', items: { $ref: '#/$defs/Node' } } } }
  const tools = [
    define('new', { ids: { type: 'array', items: { type: ['string', 'null'] }, required: true } }),
    define('tree', { type: 'object', properties: { root: { $ref: '#/$defs/Node' } }, $defs: { Node: node } }),
    define('other', { type: 'object', properties: { n: { $ref: '#/$defs/Node' } }, $defs: { Node: { enum: [1, 2] } } }),
    define('point', { at: { type: 'array', prefixItems: [{ type: 'number' }], minItems: 1, items: false } }),
    define('totals', {}, { type: 'object', additionalProperties: { type: 'number' } }),
    define('either', {
      type: 'object',
      oneOf: [
        { required: ['a'], type: 'object' },
        { required: ['b'], type: 'object' },
      ],
    }),
  ]
  const right = `
    await tools.new({ ids: ['a', null] })
    await tools.tree({ root: { children: [{ children: [] }] } })
    await tools.other({ n: 2 })
    await tools.point({ at: [1] })
    await tools.either({ b: 1 })
    const total: number = (await tools.totals()).any`
  const wrong = [
    'tools.new()',
    'tools.new({ ids: [1] })',
    'tools.tree({ root: { children: [1] } })',
    'tools.other({ n: 3 })',
    'tools.point({ at: [1, 2] })',
    'tools.either({})',
    'tools.totals({ extra: 1 })',
  ].map((call) => `// @ts-expect-error\n${call}`)
  expect(typeErrors([declarationsOf(tools), right, ...wrong].join('\n'))).toEqual([])
})

it('compiles for any schema', () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('*/', 'new', 'a | b', '\u2028', 'constructor', '0'),
  )
  const { schema } = fc.letrec((tie) => {
    const child = fc.oneof({ maxDepth: 3 }, fc.boolean(), tie('schema'))
    const list = fc.array(child, { maxLength: 2 })
    const keywords = {
      type: fc.subarray(['string', 'integer', 'null', 'array', 'object']),
      description: text,
      default: fc.jsonValue({ maxDepth: 1 }),
      enum: fc.array(fc.jsonValue({ maxDepth: 2 }), { maxLength: 3 }),
      properties: fc.dictionary(text, child, { maxKeys: 2 }),
      required: fc.array(text, { maxLength: 2 }),
      additionalProperties: child,
      items: fc.oneof(child, list),
      minItems: fc.nat(2),
      anyOf: list,
      allOf: list,
      $ref: fc.constantFrom('#', '#/anyOf/0', '#/items', '#/additionalProperties', 'https://example.com/schema'),
    }
    return { schema: fc.record(keywords, { requiredKeys: [] }) }
  })
  const tools = fc
    .sample(fc.tuple(text, schema, schema), 150)
    .map(([name, parameters, schema]) => ({ name, description: name, parameters, output: { schema } }))
  expect(typeErrors(declarationsOf(tools))).toEqual([])
})

const nested = (levels) =>
  levels ? { type: 'object', properties: { [`at${levels}`]: nested(levels - 1) } } : { type: 'string' }

it('writes arguments eight objects deep, and results four', () => {
  const declared = declarationsOf([define('deep', nested(9), nested(15))])
  expect(declared).toContain('at2?: unknown')
  expect(declared).toContain('at12?: unknown')
  expect(declarationsOf([define('deep', {}, nested(3))], { resultDepth: 1 })).toContain('Promise<{ at3?: unknown }>')
})

it('counts depth through references, from the shallowest use of each', () => {
  const link = (name) => ({ $ref: `#/$defs/${name}` })
  const chain = Array.from({ length: 100 }, (_, n) => [
    `T${n}`,
    { properties: { [`next${n}`]: link(`T${(n + 1) % 100}`) } },
  ])
  const deep = { properties: { a: { properties: { b: link('T0') } } } }
  const schema = { properties: { deep, shallow: link('T0') }, $defs: Object.fromEntries(chain) }
  const declared = declarationsOf([define('chain', {}, schema)])
  expect(declared.match(/next\d+/g)).toEqual(['next0', 'next1', 'next2'])
  expect(typeErrors(declared)).toEqual([])
})

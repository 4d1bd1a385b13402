import { fileURLToPath } from 'node:url'

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url))
export const ours = (folder, entry = 'index') => import(new URL(`../../${folder}/dist/${entry}.js`, import.meta.url))
export const dshBin = inRepository('apps/cli/dist/bin.js')
export const { BENCH_SERVER: server, BENCH_SCRATCH: scratch } = process.env

export function verify(isRight, got) {
  if (!isRight) throw new Error(`wrong result: ${String(JSON.stringify(got)).slice(0, 300)}`)
}

export const asJsonText = (_args, value) => [{ type: 'text', text: JSON.stringify(value) }]

const record = (properties) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
})
const [text, whole, flag] = ['string', 'integer', 'boolean'].map((type) => ({ type }))

/** Arguments, with their schema as JSON Schema and as Zod. */
export const payloads = {
  small: {
    value: { query: 'green tea', page: 3, exact: true },
    schema: record({ query: text, page: whole, exact: flag }),
    zod: (z) => z.strictObject({ query: z.string(), page: z.int(), exact: z.boolean() }),
  },
  '100 KB': {
    value: {
      orders: Array.from({ length: 800 }, (_, id) => ({
        id,
        customer: `customer number ${id}`,
        items: ['kettle', 'teapot', 'cups'],
        delivery: { paid: id % 3 > 0, street: `${id} Harbour Road, East Quay` },
      })),
    },
    schema: record({
      orders: {
        type: 'array',
        items: record({
          id: whole,
          customer: text,
          items: { type: 'array', items: text },
          delivery: record({ paid: flag, street: text }),
        }),
      },
    }),
    zod: (z) =>
      z.strictObject({
        orders: z.array(
          z.strictObject({
            id: z.int(),
            customer: z.string(),
            items: z.array(z.string()),
            delivery: z.strictObject({ paid: z.boolean(), street: z.string() }),
          }),
        ),
      }),
  },
}

/** Harness marks each property as required, where JSON Schema lists them. Every property here is required. */
export function forHarness(schema) {
  if (schema.items) return { type: 'array', items: forHarness(schema.items) }
  if (!schema.properties) return schema
  const entries = Object.entries(schema.properties).map(([name, property]) => [
    name,
    { ...forHarness(property), required: true },
  ])
  return { type: 'object', additionalProperties: false, properties: Object.fromEntries(entries) }
}

/** The options of a tool that returns its arguments, checked both ways. */
export const echoTool = (schema, parameters = schema) => ({
  name: 'echo',
  description: 'Returns its arguments.',
  parameters,
  output: { schema, render: asJsonText },
  execute: async (args) => args,
})

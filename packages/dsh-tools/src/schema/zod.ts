// Zod as JSON Schema. Two marks are left for `standard.ts`: `notJson` names a type that JSON cannot carry, and
// `converts` says that Zod makes that type out of other input.
import { zod3Converter, zodCore } from '#on-demand'
import type { JsonSchema } from './json-schema.ts'

export type Side = 'input' | 'output'

const NOT_JSON = new Set(['date', 'bigint', 'map', 'set', 'symbol', 'function', 'promise', 'nan', 'file'])
const OWN_CODE = new Set<unknown>(['custom', 'pipe', 'transform', 'lazy', 'ZodEffects', 'ZodPipeline', 'ZodLazy'])

const marks = (type: string, converts: boolean | undefined): JsonSchema => ({
  ...(NOT_JSON.has(type) && { notJson: type }),
  ...(converts && { converts }),
})

interface Zod4 {
  _zod: { def: { type: string; coerce?: boolean; in?: Zod4 } }
  meta?(): unknown
}

export const ZOD_OPTIONS = {
  // Zod's own refusal does not say where the type is.
  unrepresentable: 'any',
  override({ zodSchema, jsonSchema }: { zodSchema: Zod4; jsonSchema: JsonSchema }): void {
    const { type, coerce, in: first } = zodSchema._zod.def
    Object.assign(jsonSchema, marks(type, coerce || first?._zod.def.type === 'transform'))
  },
}

interface Zod3Definition {
  typeName: string
  coerce?: boolean
  effect?: { type: string }
}

/** For the releases of Zod that do not implement Standard JSON Schema: 3, 4.0, 4.1 and Mini. */
export function zodToJsonSchema(schema: object, side: Side): JsonSchema {
  if ('_zod' in schema) {
    const { toJSONSchema, globalRegistry } = zodCore()
    // An older copy of Zod keeps descriptions in a registry of its own.
    const metadata = { get: (each: Zod4) => each.meta?.() ?? globalRegistry.get(each as never) }
    return toJSONSchema(schema as never, { io: side, metadata, ...ZOD_OPTIONS } as never) as unknown as JsonSchema
  }
  return zod3Converter().zodToJsonSchema(schema as never, {
    pipeStrategy: side,
    removeAdditionalStrategy: 'strict',
    postProcess(converted, definition) {
      const { typeName, coerce, effect } = definition as Zod3Definition
      if (side === 'output' && effect?.type === 'transform') return {}
      const type = typeName.slice('Zod'.length).toLowerCase()
      const kept = NOT_JSON.has(type) ? { description: converted?.description } : converted
      return kept && { ...kept, ...marks(type, coerce || effect?.type === 'preprocess') }
    },
  }) as JsonSchema
}

/** Whether any part of a Zod schema runs the author's code, as a refinement or a transform does. */
export function runsOwnCode(schema: object): boolean {
  const parts = new Set<unknown>([schema])
  for (const part of parts as Set<Partial<Zod4> & { _def?: Record<string, unknown> }>) {
    const definition = (part._zod?.def ?? part._def ?? part) as Record<string, unknown>
    const { type, check, typeName, shape } = definition
    if ([type, check, typeName].some((kind) => OWN_CODE.has(kind))) return true
    const members = [...Object.values(definition), typeof shape === 'function' ? shape() : shape]
    for (const member of members) if (typeof member === 'object' && member !== null) parts.add(member)
  }
  return false
}

import { isDeepStrictEqual } from 'node:util'
import {
  ArgumentValidator,
  type Finished,
  type JsonObject,
  type JsonSchema,
  type ToolContext,
  type ToolDefinition,
  ToolError,
  type User,
} from '@x/dsh-tools'
import { isRecord, mapSubschemas, toDefinition } from '@x/dsh-tools/internal'
import type { Execution } from '@x/tool-service'
import { type Assessment, type Route, routeOf, withRoute } from '@x/tool-service/internal'
import type { ToolSpec } from '../protocol.ts'

export interface Remote {
  /** Resolves to nothing if no worker answers. */
  assess(input: JsonObject, exec: Execution): Promise<Assessment | undefined>
  call(ctx: ToolContext): Promise<Finished<never>>
  isListedFor(user: User | undefined): boolean
}

/** What a worker says of a tool, if this is one that a worker runs. */
export const specOfRemote = (tool: ToolDefinition | undefined): ToolSpec | undefined =>
  (routeOf(tool) as { spec?: ToolSpec } | undefined)?.spec

/** An ordinary tool whose work a worker does. */
export function remoteTool(spec: ToolSpec, remote: Remote): ToolDefinition {
  const { outputSchema, traits, consult, isPersonal, ...fixed } = spec
  const tool = toDefinition({
    ...fixed,
    ...traits,
    visibleTo: isPersonal ? remote.isListedFor : undefined,
    output: outputSchema && { schema: outputSchema, enforce: false },
    execute: (_: unknown, ctx: ToolContext) => remote.call(ctx),
  })
  const route: Route & { spec: ToolSpec } = { spec, checksUser: isPersonal }
  if (consult === 'traits') route.assess = (exec) => remote.assess(exec.input, exec)
  if (consult === 'arguments') {
    // The worker's library is the judge of these rules, and JSON Schema spells them only roughly.
    route.inputSchema = without(spec.parameters, ['pattern', 'format'])
    const [bare, filled] = [without(route.inputSchema, ['default']), route.inputSchema].map(
      (parameters) => new ArgumentValidator({ name: spec.name, parameters }),
    ) as [ArgumentValidator, ArgumentValidator]
    route.assess = async (exec, given) => {
      const [sent, defaulted] = [await bare.check(given), await filled.check(given)]
      const input = withoutDefaults(exec.input, sent.args, defaulted.args) as JsonObject
      const assessment = await remote.assess(input, exec)
      if (assessment || isDeepStrictEqual(input, exec.input)) return assessment
      throw new ToolError('NO_WORKER', `${spec.name} was not run: no worker said in time what its defaults are.`)
    }
  }
  return withRoute(tool, route)
}

function without(schema: JsonSchema, keywords: readonly string[]): JsonSchema {
  // Looser branches may overlap.
  const { oneOf, ...rest } = schema
  const kept = Object.entries({ ...(oneOf && { anyOf: oneOf }), ...rest }).filter(([key]) => !keywords.includes(key))
  return mapSubschemas(Object.fromEntries(kept), (child) => without(child, keywords))
}

/** Hooks here see a schema's defaults, but the worker must apply its own: one may be computed, such as a fresh id. */
function withoutDefaults(value: unknown, sent: unknown, defaulted: unknown): unknown {
  if (typeof value !== 'object' || value === null || typeof sent !== 'object' || sent === null) return value
  const [was, filled] = [sent as JsonObject, defaulted as JsonObject | undefined]
  if (!isRecord(value))
    return (value as unknown[]).map((item, index) => withoutDefaults(item, was[index], filled?.[index]))
  const kept = Object.entries(value).filter(
    ([key, item]) => Object.hasOwn(was, key) || !isDeepStrictEqual(item, filled?.[key]),
  )
  return Object.fromEntries(kept.map(([key, item]) => [key, withoutDefaults(item, was[key], filled?.[key])]))
}

// For the tools whose work is really another's: a worker's, or whichever tool they are asked to call.
import type { CallCard, JsonObject, JsonSchema, ToolDefinition } from '@x/dsh-tools'
import type { Execution, Traits } from './execution.ts'

/** What only the process that has a tool's code can work out. */
export interface Assessment {
  input: JsonObject
  arguments: JsonObject
  traits: Traits
  card?: CallCard | undefined
}

export interface Route {
  /** It is how a mode lets a model find or call the other tools, and does no work of its own. */
  isModeTool?: boolean
  /** Its body only calls `delegate`. The inner call is then ordered, deferred or made a job as if the caller had made it. */
  delegates?: boolean
  /** Checks the input here, in place of `parameters`. */
  inputSchema?: JsonSchema
  /** `assess` refuses a user who may not see the tool, so it can be called by name even where it is not listed. */
  checksUser?: boolean
  /** Takes the place of the tool's own parsing and traits. `given` is what the caller sent. */
  assess?(exec: Execution, given: unknown): Promise<Assessment | undefined>
}

const ROUTE = Symbol.for('dsh.route')

export const withRoute = (tool: ToolDefinition, route: Route): ToolDefinition => Object.assign(tool, { [ROUTE]: route })

export const routeOf = (tool: ToolDefinition | undefined): Route | undefined =>
  (tool as { [ROUTE]?: Route } | undefined)?.[ROUTE]

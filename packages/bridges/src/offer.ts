import type { JsonSchema, ToolSchema } from '@x/dsh-tools'
import { mendName, mendSchema } from '@x/dsh-tools/wire'
import type { ToolService } from '@x/tool-service'
import type { Caller } from './options.ts'

/** A tool with the name and schema that every provider takes. */
export interface Offer extends ToolSchema {
  /** Its name in the tool service. */
  readonly toolName: string
}

// An app exports its tools anew for each request, and their schemas are frozen.
const mended = new WeakMap<JsonSchema, JsonSchema>()

export function offerOf({ name, description, parameters: own }: ToolSchema): Offer {
  const parameters = mended.get(own) ?? mendSchema(own, ['openai', 'anthropic'])
  if (Object.isFrozen(own)) mended.set(own, parameters)
  // Of a name such as 借书, mending leaves the model nothing to read.
  const told = /(?![a-z])\p{L}/iu.test(name) ? `${name}: ${description}` : description
  return { name: mendName(name), toolName: name, description: told, parameters }
}

/** What the service's mode offers this user's model, less the tools that need one of our own sessions. */
export function offersFor(tools: ToolService, { user }: Caller): Offer[] {
  if (typeof tools?.offered !== 'function') {
    throw new TypeError('Pass the tool service: ctx.tools, or what createTools() gives. Register your tools on it.')
  }
  const offered = tools.offered({ user })
  const all = tools.list({ user })
  // A program cannot pause, so in Code Mode a tool that may ask is also offered by itself.
  const asking = tools.settings.mode === 'code' ? all.filter(({ needsApproval }) => needsApproval) : []
  const sessionOnly = new Set(all.flatMap(({ name, agentOnly }) => (agentOnly ? name : [])))
  return [...new Set([...offered, ...asking])].filter(({ name }) => !sessionOnly.has(name)).map(offerOf)
}

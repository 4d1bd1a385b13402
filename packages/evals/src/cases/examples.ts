import type { Context } from '@deepseek-ai/cordis'
import type { ToolDefinition, User } from '@x/dsh-tools'
import { isModeTool } from '../modes.ts'
import type { EvalCase } from './case.ts'

/** A case for each example of the author's tools. An example has no result to tell the model, so it ends at its call. */
export function exampleCases(ctx: Context, user?: User): EvalCase[] {
  return ownTools(ctx, user).flatMap(({ name, examples = [] }) =>
    examples.map(({ ask, arguments: args }, index) => ({
      ask,
      calls: [{ name, arguments: args }],
      openEnded: true,
      locate: () => `${name}, example ${index + 1}`,
    })),
  )
}

/** The tools of the rows that have a file, as built-in rows do not. With none, all but the agent's own helpers. */
function ownTools(ctx: Context, user: User | undefined): ToolDefinition[] {
  const [host, tools] = [ctx.get('host'), ctx.get('tools')]
  const all = tools?.list({ user }).filter((tool) => !isModeTool(tool)) ?? []
  const ownRows = new Set(host?.plugins().flatMap(({ id, file }) => (file ? id : [])))
  const own = all.filter(({ name }) => ownRows.has(host?.rowOf(tools?.entry(name, { user })?.owner ?? ctx) ?? ''))
  return own.length ? own : all.filter(({ agentOnly }) => !agentOnly)
}

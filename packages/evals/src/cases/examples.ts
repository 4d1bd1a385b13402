import type { ToolDefinition } from '@x/dsh-tools'
import { routeOf } from '@x/tool-service/internal'
import type { EvalCase } from './case.ts'

export const isModeTool = (tool: ToolDefinition | undefined): boolean => routeOf(tool)?.isModeTool === true

/** A case for each example of these tools. An example has no result to tell the model, so it ends at its call. */
export function exampleCases(tools: readonly ToolDefinition[]): EvalCase[] {
  return tools
    .filter((tool) => !isModeTool(tool))
    .flatMap(({ name, examples = [] }) =>
      examples.map(({ ask, arguments: args }, index) => ({
        ask,
        calls: [{ name, arguments: args }],
        openEnded: true,
        locate: () => `${name}, example ${index + 1}`,
      })),
    )
}

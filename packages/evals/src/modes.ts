import type { ToolDefinition } from '@x/dsh-tools'
import { routeOf } from '@x/tool-service/internal'

/** Such a tool only leads to others, so it really runs, and is not scored. */
export const isModeTool = (tool: ToolDefinition | undefined): boolean => routeOf(tool)?.isModeTool === true

/** Whether a model is told the tools' output schemas. Some are costly to make, so they are read only then. */
export const showsOutputs = (mode: string): boolean => mode === 'code' || mode === 'both'

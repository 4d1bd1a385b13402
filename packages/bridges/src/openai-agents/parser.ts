// A function tool hides its schema inside `invoke`. The framework's runners parse ahead through an entry of their own,
// so that approval sees what the body gets, and so do we.
import { createRequire } from 'node:module'
import type { FunctionTool } from '@openai/agents'
import * as imported from '@openai/agents-core/utils/internal'
import { DefinitionError, messageOf } from '@x/dsh-tools'

type Details = Parameters<typeof imported.setFunctionToolPreparedInput>[0]

export interface Parser {
  /** A Standard Schema that parses as the tool would. */
  schema: object
  /** Has the call with these `details` take `value` as its parsed `json`, so that no transform runs twice. */
  supply(details: Details, json: string, value: unknown): void
}

/** Nothing for a tool whose parameters are plain JSON Schema, which the pipeline checks by itself. */
export function parserOf(tool: FunctionTool): Parser | undefined {
  const knows = (copy: typeof imported | undefined): boolean => !!copy?.prepareFunctionToolInput?.(tool, '0')
  const core = knows(imported) ? imported : required()
  // No library's schema for an object takes a number.
  const probe = core?.prepareFunctionToolInput?.(tool, '0')
  // `tool()` always sets `deferLoading`. A tool that was written out by hand has no parser to find.
  if (!probe && 'deferLoading' in tool) {
    throw new DefinitionError(
      `Tool "${tool.name}": its schema cannot be reached, so guards would not see what its body gets. ` +
        'Pass it as tool() made it, and install one version of @openai/agents-core.',
    )
  }
  if (!core || !probe || probe.result.success) return undefined
  const validate = (input: unknown): object => {
    const { result } = core.prepareFunctionToolInput(tool, JSON.stringify(input)) ?? probe
    if (result.success) return { value: result.value }
    return { issues: (result.error as { issues?: object[] })?.issues ?? [{ message: messageOf(result.error) }] }
  }
  const jsonSchema = { input: () => tool.parameters }
  return {
    schema: { '~standard': { version: 1, vendor: 'openai-agents', validate, jsonSchema } },
    supply: (details, input, value) =>
      core.setFunctionToolPreparedInput(details, { ...probe, input, result: { success: true, value } }),
  }
}

/** A CommonJS app makes its tools with the framework's other build. */
function required(): typeof imported | undefined {
  try {
    return createRequire(import.meta.url)('@openai/agents-core/utils/internal')
  } catch {
    return undefined
  }
}

export type Stage =
  'validate' | 'pre-execute' | 'approval' | 'guard' | 'execute' | 'output' | 'post-execute' | 'finalize'

export type ErrorCode =
  | 'UNKNOWN_TOOL'
  | 'INVALID_ARGS'
  | 'DENIED'
  | 'TOOL_FAILED'
  | 'INVALID_TOOL_OUTPUT'
  | 'TIMEOUT'
  | 'ABORTED'
  | 'LIMIT'
  | 'OUTCOME_UNKNOWN'
  | (string & {})

export interface Failure {
  code: ErrorCode
  message: string
  stage: Stage
  /** The plugin that denied or threw. */
  plugin?: string
}

const TOOL_ERROR = Symbol.for('dsh.tool-error')

/**
 * A failed call. Throw one from a body to choose the code that callers see.
 *
 * @example throw new ToolError('NOT_FOUND', `No order ${id}.`)
 */
export class ToolError extends Error {
  override name = 'ToolError'
  readonly code: ErrorCode
  readonly stage: Stage | undefined
  readonly plugin: string | undefined
  /** The tool that failed, when this came out of `ctx.tools.execute`. */
  readonly tool: string | undefined

  constructor(code: ErrorCode, message: string, details: Partial<Failure> & ErrorOptions & { tool?: string } = {}) {
    super(message, details)
    this.code = code
    this.stage = details.stage
    this.plugin = details.plugin
    this.tool = details.tool
  }
}

// A marker, unlike a prototype, survives two installed copies of this package. Subclasses keep the usual test.
Object.defineProperty(ToolError.prototype, TOOL_ERROR, { value: true })
Object.defineProperty(ToolError, Symbol.hasInstance, {
  value(this: unknown, value: unknown): boolean {
    if (this !== ToolError) return Function.prototype[Symbol.hasInstance].call(this, value)
    return typeof value === 'object' && value !== null && TOOL_ERROR in value
  },
})

/** An author's mistake, found when the tool is defined. */
export class DefinitionError extends TypeError {
  override name = 'DefinitionError'
}

/** The message of anything that can be thrown. */
export function messageOf(thrown: unknown): string {
  try {
    const { message, errors, cause } = (thrown ?? {}) as Partial<AggregateError>
    // The platform's "fetch failed" keeps all that is of use in its cause.
    if (message === 'fetch failed' && cause) return `${message}: ${messageOf(cause)}`
    if (typeof message === 'string' && message) return message
    if (Array.isArray(errors) && errors.length) return errors.map(messageOf).join('; ')
    return typeof thrown === 'object' && !(thrown instanceof Error) ? JSON.stringify(thrown) : String(thrown)
  } catch {
    return 'an error that cannot be shown'
  }
}

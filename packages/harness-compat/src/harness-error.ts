import { ToolError } from '@x/dsh-tools'

/** A `ToolError` with its arguments in Harness's order, so its code reaches the caller. */
export class HarnessError extends ToolError {
  constructor(message: string, code: string, options?: ErrorOptions) {
    super(code ?? 'TOOL_FAILED', message, options && { cause: options.cause })
    this.name = new.target.name
  }

  // The inherited test would take any ToolError for an instance of any subclass.
  static override [Symbol.hasInstance](value: unknown): value is HarnessError {
    // biome-ignore lint/complexity/noThisInStatic: `this` is the subclass that is asked about.
    return Object.prototype.isPrototypeOf.call(this.prototype, value as object)
  }
}

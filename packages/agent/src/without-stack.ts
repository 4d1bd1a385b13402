/**
 * Cordis keeps a stack trace with each effect, and a trace holds the objects whose methods were running. What an agent
 * adds to its scope goes through here, or the scope would keep alive an agent that its program has dropped.
 */
export function withoutStack(addEffect: () => unknown): void {
  const { stackTraceLimit } = Error
  Error.stackTraceLimit = 0
  try {
    addEffect()
  } finally {
    Error.stackTraceLimit = stackTraceLimit
  }
}

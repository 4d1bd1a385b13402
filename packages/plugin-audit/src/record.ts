import { randomUUID } from 'node:crypto'
import type { Failure, Json, ToolResult } from '@x/dsh-tools'
import type { Caller, Execution } from '@x/tool-service'
import { MASK, Secrets } from './secrets.ts'

export const VERSION = 2

/** One line of the log. A call's value is not recorded. */
export interface AuditRecord {
  /** Version 1 has no `running` records, `id`, `userId` or `isValueWithheld`. */
  version: 1 | 2
  /** When the record was made, in ISO 8601. */
  time: string
  /** Pairs a `running` record with the one that ends it. A model may use a `callId` twice. */
  id?: string
  tool: string
  callId: string
  /** For a call that another tool made. */
  parentCallId?: string
  caller: Caller
  agentId?: string
  userId?: string
  /** As they ran: with defaults, and after any rewrite. */
  arguments: Json
  /**
   * `running`: its body is about to run. `started`: it went on as a background job. `unfinished`: the log closed while
   * it was running.
   */
  outcome: 'running' | 'ok' | 'failed' | 'denied' | 'started' | 'unfinished'
  durationMs?: number
  jobId?: string
  /** It succeeded, and a plugin hid its value from the caller. */
  isValueWithheld?: true
  error?: Pick<Failure, 'code' | 'message' | 'stage' | 'plugin'>
}

type Ending = Pick<AuditRecord, 'outcome' | 'jobId' | 'isValueWithheld' | 'error'>

/** One call, from when the log first hears of it. */
export class AuditedCall {
  private readonly id = randomUUID()
  private readonly startTime = performance.now()
  /** Tools pass values down and errors up, so a call shares its secrets with all the calls under its root. */
  private readonly secrets: Secrets

  constructor(
    private readonly exec: Execution,
    parent: AuditedCall | undefined,
  ) {
    this.secrets = parent?.secrets ?? new Secrets()
  }

  running(): AuditRecord {
    return { ...this.describe(), outcome: 'running' }
  }

  ended(result: ToolResult | undefined): AuditRecord {
    return { ...this.describe(), durationMs: Math.round(performance.now() - this.startTime), ...this.endingOf(result) }
  }

  private describe(): Omit<AuditRecord, 'outcome'> {
    const { exec, secrets } = this
    for (let call: Execution | undefined = exec; call; call = call.parent) secrets.learn(call.arguments)
    // A user's other fields are never recorded, but a body may pass a credential among them on.
    const fields = Object.entries(exec.user ?? {}).filter(([, value]) => typeof value === 'string')
    secrets.learn(Object.fromEntries(fields) as Json)
    return {
      version: VERSION,
      time: new Date().toISOString(),
      id: this.id,
      tool: exec.name,
      callId: exec.callId,
      parentCallId: exec.parent?.callId,
      caller: exec.caller,
      agentId: exec.agent?.id,
      userId: exec.user?.id,
      arguments: secrets.mask(exec.arguments),
    }
  }

  private endingOf(result: ToolResult | undefined): Ending {
    if (!result) return { outcome: 'unfinished' }
    if (!result.isError) {
      const { jobId, isValueWithheld } = result
      return { outcome: jobId ? 'started' : 'ok', jobId, isValueWithheld }
    }
    const { code, message, stage, plugin } = result.error
    // Arguments that could not be read have no fields to go by, so what the validator quotes of any is left out.
    const said =
      code === 'INVALID_ARGS'
        ? message.replace(/(?<=not valid JSON)[\s\S]+/, '.').replace(/(?<=the string )"(?:[^"\\]|\\.)*"/g, MASK)
        : message
    return {
      outcome: code === 'DENIED' ? 'denied' : 'failed',
      error: { code, message: this.secrets.maskText(said), stage, plugin },
    }
  }
}

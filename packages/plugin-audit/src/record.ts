import type { Failure, Json, ToolResult } from '@x/dsh-tools'
import type { Caller, Execution } from '@x/tool-service'
import { MASK, Secrets } from './secrets.ts'

/** One line of the log. A call's value is not recorded. */
export interface AuditRecord {
  version: 1
  /** When the record was made, in ISO 8601. */
  time: string
  tool: string
  callId: string
  /** For a call that another tool made. */
  parentCallId?: string
  caller: Caller
  agentId?: string
  /** As they ran: with defaults, and after any rewrite. */
  arguments: Json
  /** `started`: it went on as a background job. `unfinished`: the log closed while it was running. */
  outcome: 'ok' | 'failed' | 'denied' | 'started' | 'unfinished'
  durationMs?: number
  jobId?: string
  error?: Failure
}

/** Tools pass values down and errors up, so a call shares its secrets with all the calls under its root. */
const secretsByRoot = new WeakMap<Execution, Secrets>()

function secretsOf(exec: Execution): Secrets {
  const secrets = exec.parent ? secretsOf(exec.parent) : (secretsByRoot.get(exec) ?? new Secrets())
  if (!exec.parent) secretsByRoot.set(exec, secrets)
  secrets.learn(exec.arguments)
  return secrets
}

export function recordOf(exec: Execution, result: ToolResult | undefined, startTime: number | undefined): AuditRecord {
  const secrets = secretsOf(exec)
  return {
    version: 1,
    time: new Date().toISOString(),
    tool: exec.name,
    callId: exec.callId,
    parentCallId: exec.parent?.callId,
    caller: exec.caller,
    agentId: exec.agent?.id,
    arguments: secrets.mask(exec.arguments),
    durationMs: startTime && Math.round(performance.now() - startTime),
    ...outcomeOf(result, secrets),
  }
}

function outcomeOf(result: ToolResult | undefined, secrets: Secrets): Pick<AuditRecord, 'outcome' | 'jobId' | 'error'> {
  if (!result) return { outcome: 'unfinished' }
  if (!result.isError) return { outcome: result.jobId ? 'started' : 'ok', jobId: result.jobId }
  const { error } = result
  // Arguments that could not be read have no fields to go by, so what the validator quotes of any is left out.
  const message =
    error.code === 'INVALID_ARGS'
      ? error.message.replace(/(?<=not valid JSON)[\s\S]+/, '.').replace(/(?<=the string )"(?:[^"\\]|\\.)*"/g, MASK)
      : error.message
  return {
    outcome: error.code === 'DENIED' ? 'denied' : 'failed',
    error: { ...error, message: secrets.maskText(message) },
  }
}

import { createReadStream } from 'node:fs'
import { createInterface } from 'node:readline'
import { logPath } from './log-file.ts'
import { type AuditRecord, VERSION } from './record.ts'

/**
 * Reads a log of any version, and gives each call's records but its `running` one. A call that has only that one
 * comes last: it was killed, or is running still.
 *
 * @example for await (const { tool, outcome } of readAuditLog()) console.log(tool, outcome)
 */
export async function* readAuditLog(file?: string): AsyncGenerator<AuditRecord> {
  const path = logPath(file)
  const running = new Map<string | undefined, AuditRecord>()
  for await (const line of createInterface({ input: createReadStream(path), crlfDelay: Number.POSITIVE_INFINITY })) {
    const record = parse(line)
    if (!record) continue
    if (record.version > VERSION) throw new Error(`${path} has records of version ${record.version}. Upgrade dsh.`)
    if (record.outcome === 'running') running.set(record.id, record)
    else {
      running.delete(record.id)
      yield record
    }
  }
  yield* running.values()
}

/** Gives nothing for a line that a full disk cut short. */
function parse(line: string): AuditRecord | undefined {
  try {
    return JSON.parse(line.trim())
  } catch {
    return undefined
  }
}

import type { Context } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import { messageOf, type ToolResult } from '@x/dsh-tools'
import type { Execution } from '@x/tool-service'
import { LogFile } from './log-file.ts'
import { AuditedCall, type AuditRecord } from './record.ts'

export interface AuditConfig {
  file?: string
}

export const name = 'audit'
export const inject = ['tools']

export const Config: Schema<AuditConfig> = Schema.object({
  file: Schema.string().description('Where to append the records. Default: audit.jsonl in the data folder.'),
})

export function apply(ctx: Context, { file }: AuditConfig = {}): void {
  const log = new LogFile(file)
  const open = new Map<Execution, AuditedCall>()
  const callOf = (exec: Execution): AuditedCall => {
    const call = open.get(exec) ?? new AuditedCall(exec, exec.parent && open.get(exec.parent))
    open.set(exec, call)
    return call
  }
  const write = (exec: Execution, recordOf: (call: AuditedCall) => AuditRecord): void => {
    try {
      log.append(recordOf(callOf(exec)))
    } catch (error) {
      ctx.logger.error('A call to %s is missing from the audit log. %s', exec.name, messageOf(error))
    }
  }
  const recordEnd = (exec: Execution, result?: ToolResult): void => {
    write(exec, (call) => call.ended(result))
    open.delete(exec)
  }
  const recordUnfinished = (): void => {
    for (const exec of open.keys()) recordEnd(exec)
  }

  // In a dry run nothing is done, so there is nothing to account for.
  ctx.on('tools/start', (exec) => void (exec.isDryRun || callOf(exec)))
  // A process that is killed writes nothing more, so a call is recorded before its body runs, too.
  ctx.on('tools/execute', (exec, next) => {
    write(exec, (call) => call.running())
    return next()
  })
  ctx.on('tools/result', (exec, result) => void (exec.isDryRun || recordEnd(exec, result)))
  ctx.effect(() => {
    process.on('exit', recordUnfinished)
    return () => {
      process.off('exit', recordUnfinished)
      recordUnfinished()
    }
  })
}

export default { name, inject, Config, apply }

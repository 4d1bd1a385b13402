import type { Context } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import { messageOf, type ToolResult } from '@x/dsh-tools'
import { dataPath } from '@x/storage'
import type { Execution } from '@x/tool-service'
import { LogFile } from './log-file.ts'
import { recordOf } from './record.ts'

export interface AuditConfig {
  file?: string
}

export const name = 'audit'
export const inject = ['tools']

export const Config: Schema<AuditConfig> = Schema.object({
  file: Schema.string().description('Where to append the records. Default: audit.jsonl in the data folder.'),
})

export function apply(ctx: Context, { file }: AuditConfig = {}): void {
  const log = new LogFile(file || dataPath('audit.jsonl'))
  const startTimes = new Map<Execution, number>()
  const record = (exec: Execution, result?: ToolResult): void => {
    const startTime = startTimes.get(exec)
    startTimes.delete(exec)
    try {
      log.append(recordOf(exec, result, startTime))
    } catch (error) {
      ctx.logger.error('A call to %s is missing from the audit log. %s', exec.name, messageOf(error))
    }
  }
  const recordUnfinished = (): void => {
    for (const exec of startTimes.keys()) record(exec)
  }

  ctx.on('tools/start', (exec) => void startTimes.set(exec, performance.now()))
  ctx.on('tools/result', record)
  ctx.effect(() => {
    process.on('exit', recordUnfinished)
    return () => {
      process.off('exit', recordUnfinished)
      recordUnfinished()
    }
  })
}

export default { name, inject, Config, apply }

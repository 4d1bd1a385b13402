import type { Context } from '@deepseek-ai/cordis'
import type {} from '@x/fs'
import type {} from '@x/tool-service'
import { codeStats } from './code-stats.ts'

export const name = 'code-stats'
export const inject = ['tools', 'fs']

export function apply(ctx: Context): void {
  ctx.tools.register(codeStats)
}

export default { name, inject, apply }

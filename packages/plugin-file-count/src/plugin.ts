import type { Context } from '@deepseek-ai/cordis'
import type {} from '@x/fs'
import type {} from '@x/tool-service'
import { fileCount } from './file-count.ts'

export const name = 'file-count'
export const inject = ['tools', 'fs']

export function apply(ctx: Context): void {
  ctx.tools.register(fileCount)
}

export default { name, inject, apply }

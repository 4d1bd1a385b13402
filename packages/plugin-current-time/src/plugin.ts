import type { Context } from '@deepseek-ai/cordis'
import type {} from '@x/tool-service'
import { currentTime } from './current-time.ts'

export const name = 'current-time'
export const inject = ['tools']

export function apply(ctx: Context): void {
  ctx.tools.register(currentTime)
}

export default { name, inject, apply }

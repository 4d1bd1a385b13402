import type { Context } from '@deepseek-ai/cordis'
import { type JobProvider, resumeInput } from './job.ts'

/** Runs jobs in this process. They are cancelled when `ctx` unloads. */
export function localProvider(ctx: Context): JobProvider {
  const { tools } = ctx
  const running = new Set<AbortController>()
  ctx.effect(() => () => {
    for (const controller of running) controller.abort()
  })
  return {
    accepts: () => true,
    start(job, exec, { signal, onProgress }) {
      const controller = new AbortController()
      signal.addEventListener('abort', () => controller.abort())
      running.add(controller)
      const done = tools.resume({ ...resumeInput(job, exec), signal: controller.signal, onProgress })
      return { done: done.finally(() => running.delete(controller)) }
    },
  }
}

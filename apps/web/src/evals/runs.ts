import type { Context } from '@deepseek-ai/cordis'
import { messageOf } from '@x/dsh-tools'
import type { EvalOptions, EvalReport } from '@x/evals'
import { refuse } from '../http.ts'
import type { CaseSource, RunView } from './protocol.ts'

/** One eval at a time. It runs here, whether or not a page is looking. */
export class EvalRuns {
  view: RunView = {}
  private controller: AbortController | undefined
  /** The last report of each source, for each user, which the next is compared with. */
  private readonly baselines = new Map<string, EvalReport>()

  constructor(private readonly ctx: Context) {
    ctx.effect(() => () => this.stop())
  }

  start(source: CaseSource, options: EvalOptions): void {
    if (this.controller) refuse(409, 'An eval is already running.', 'EVAL_RUNNING')
    this.controller = new AbortController()
    this.view = { source, progress: { done: 0, total: 0, missed: 0, failed: 0 } }
    void this.run(source, options, this.controller.signal).then((ending) => {
      this.view = { source, ...ending }
      this.controller = undefined
    })
  }

  stop(): void {
    this.controller?.abort()
  }

  private async run(source: CaseSource, options: EvalOptions, signal: AbortSignal): Promise<RunView> {
    const key = JSON.stringify([source, options.user?.id])
    try {
      const { evaluate } = await import('@x/evals')
      const onProgress: EvalOptions['onProgress'] = (progress) => {
        this.view = { source, progress }
      }
      const report = await evaluate(this.ctx, { ...options, baseline: this.baselines.get(key), signal, onProgress })
      if (report.total) this.baselines.set(key, report)
      return { report }
    } catch (error) {
      const code = (error as Error).name === 'ConfigError' ? 'BAD_CASES' : undefined
      return signal.aborted ? {} : { error: { message: messageOf(error), code } }
    }
  }
}

import { type ContentBlock, type JsonObject, type Progress, type ToolResult, textContent } from '@x/dsh-tools'
import type { Execution, ResumeInput } from '@x/tool-service'

/** A tool call that runs in the background. Plain JSON, so that a provider can store it. */
export interface Job {
  readonly id: string
  readonly name: string
  readonly arguments: JsonObject
  readonly callId: string
  /** The session that started it. */
  readonly owner: string | undefined
  /** The user that it runs for. */
  readonly userId?: string | undefined
  readonly startedAt: number
  status: 'running' | 'completed' | 'failed' | 'cancelled'
  progress?: Progress
  result?: ToolResult
  endedAt?: number
  /** Its provider keeps it running when this process ends. */
  isDurable?: boolean
  /** Whether its owner has been given the result. */
  isReported?: boolean
}

export interface JobControls {
  /** Aborts when the job is cancelled. */
  signal: AbortSignal
  onProgress(update: Progress): void
}

export interface StartedJob {
  done: Promise<ToolResult>
  /** Called once the result has reached its owner, and need be kept no longer. */
  release?(): void
}

/** Somewhere that jobs run. */
export interface JobProvider {
  accepts(exec: Execution): boolean
  /** Resolves once the job is safely under way. Policy has already passed the call. */
  start(job: Job, exec: Execution, controls: JobControls): StartedJob | Promise<StartedJob>
}

/** What a provider passes to `ctx.tools.resume`, so that a job goes on as the call that began it. */
export const resumeInput = (_job: Job, admitted: Execution): ResumeInput => ({ admitted })

/** A job's state, and its result if it has one, in words for a model. */
export function describeJob({ id, name, status, progress, result }: Job): ContentBlock[] {
  if (result) {
    const added = result.additionalContexts?.flatMap(({ content }) => content) ?? []
    return [
      ...textContent(`Job ${id} (${name}) ended: ${status}. The tool's output follows.`),
      ...result.content,
      ...added,
    ]
  }
  const count = progress?.total ? `${progress.current ?? 0}/${progress.total}` : undefined
  const detail = [count, progress?.message].filter(Boolean).join(' ')
  return textContent(`Job ${id} (${name}) is running${detail ? `: ${detail}` : '.'}`)
}

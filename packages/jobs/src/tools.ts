import { setTimeout } from 'node:timers/promises'
import {
  defineTool,
  type Finished,
  reply,
  type ToolContext,
  type ToolDefinition,
  ToolError,
  textOf,
} from '@x/dsh-tools'
import { describeJob, type Job } from './job.ts'
import type { JobService } from './service.ts'

const id = { type: 'string', required: true, description: 'The job id.' } as const

/** The tools with which a model follows its own jobs. */
export function jobTools(jobs: JobService): ToolDefinition[] {
  const isVisible = (job: Job, { agent, user, tools }: ToolContext): boolean => {
    if (agent) return job.owner === agent.id && job.userId === user?.id
    return tools.current?.caller === 'person' && (!user || job.userId === user.id)
  }
  const own = (jobId: string, ctx: ToolContext): Job => {
    const job = jobs.get(jobId)
    if (job && isVisible(job, ctx)) return job
    const lost = 'If it was started before a restart, its outcome is unknown.'
    throw new ToolError('UNKNOWN_JOB', `There is no job ${jobId} in this session. ${lost}`)
  }
  // A report's value is its text, but the model is shown its images too.
  const report = (job: Job, ctx: ToolContext): Finished<string> => {
    if (ctx.agent) jobs.markReported(job.id)
    const content = describeJob(job)
    return reply({ value: textOf(content), content })
  }
  const reading = { agentOnly: true, readOnly: true, isConcurrencySafe: true, polling: true }

  return [
    defineTool({
      name: 'job_list',
      description: 'List the background jobs of this session, with their status.',
      examples: [{ ask: 'Which background jobs are still running?' }],
      ...reading,
      execute: (_, ctx) =>
        jobs
          .list()
          .filter((job) => isVisible(job, ctx))
          .map(({ id, name, status }) => ({ id, name, status })),
    }),
    defineTool({
      name: 'job_read',
      description: "Read a background job's progress, or its result if it has ended.",
      parameters: { id },
      examples: [{ ask: 'How far has job_3fa9c2d41b07 got?', arguments: { id: 'job_3fa9c2d41b07' } }],
      ...reading,
      execute: (args, ctx) => report(own(args.id, ctx), ctx),
    }),
    defineTool({
      name: 'job_wait',
      description: 'Wait for a background job to end, and read its result.',
      parameters: {
        id,
        seconds: { type: 'number', minimum: 0, maximum: 600, default: 60, description: 'The longest time to wait.' },
      },
      examples: [
        { ask: 'Wait up to two minutes for job_3fa9c2d41b07', arguments: { id: 'job_3fa9c2d41b07', seconds: 120 } },
      ],
      ...reading,
      timeoutMs: 610_000,
      async execute(args, ctx) {
        const job = own(args.id, ctx)
        const timer = new AbortController()
        const signal = AbortSignal.any([timer.signal, ctx.signal])
        await Promise.race([jobs.wait(job.id), setTimeout(args.seconds * 1000, undefined, { signal })])
        timer.abort()
        // A provider that was reloaded meanwhile has tracked the job anew.
        return report(own(job.id, ctx), ctx)
      },
    }),
    defineTool({
      name: 'job_cancel',
      description: 'Cancel a background job that is still running.',
      parameters: { id },
      examples: [{ ask: 'Stop job_3fa9c2d41b07', arguments: { id: 'job_3fa9c2d41b07' } }],
      agentOnly: true,
      execute: async (args, ctx) => report(await jobs.cancel(own(args.id, ctx).id), ctx),
    }),
  ]
}

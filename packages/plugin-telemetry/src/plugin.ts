import type { Context } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import { trace } from '@opentelemetry/api'
import { Spans } from './spans.ts'

export interface TelemetryConfig {
  /** Adds arguments, results, messages and the words of errors to spans. They may hold anything that users wrote. */
  content?: boolean
  /** What `invoke_agent` spans call the agent. */
  agentName?: string
}

export const name = 'telemetry'
export const inject = ['tools']

export const Config: Schema<TelemetryConfig> = Schema.object({
  content: Schema.boolean().default(false).description('Add arguments, results and messages to spans.'),
  agentName: Schema.string().description('What invoke_agent spans call the agent.'),
})

export function apply(ctx: Context, config: TelemetryConfig = {}): void {
  const spans = new Spans(trace.getTracer('@x/plugin-telemetry'), config)
  ctx.on('agent/around-turn', (turn, next) => spans.turn(turn, next))
  ctx.on('agent/around-request', (request, next) => spans.request(request, next))
  // An eval's results are made up, and would pass for a tool's real timings and failures.
  ctx.on('tools/around', (exec, next) => (exec.isDryRun ? next() : spans.call(exec, next)))
}

export default { name, inject, Config, apply }

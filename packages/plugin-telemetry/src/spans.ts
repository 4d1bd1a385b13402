// The GenAI conventions are still in development, and their package marks its names as moved, so they are spelt out here.
import {
  type Attributes,
  type Context,
  context,
  propagation,
  type Span,
  SpanKind,
  SpanStatusCode,
  type Tracer,
  trace,
} from '@opentelemetry/api'
import type { Agent, Answer, TurnResult } from '@x/agent'
import { type ToolResult, textContent, textOf } from '@x/dsh-tools'
import type { LlmAdapter, LlmRequest, Usage } from '@x/llm'
import type { Execution } from '@x/tool-service'
import { answerAttributes, finishReasonOf, requestAttributes } from './messages.ts'

const MAX_NAME_LENGTH = 200

interface Operation<Result> {
  name: string
  subject: string | undefined
  kind?: SpanKind
  parent?: Context
  attributes: Attributes
  /** Runs within the span. */
  run(): Promise<Result>
  /** Called only if the span is being recorded. */
  conclude(span: Span, result: Result): void
}

export class Spans {
  constructor(
    private readonly tracer: Tracer,
    private readonly config: { content?: boolean; agentName?: string },
  ) {}

  turn({ agent, adapter }: { agent: Agent; adapter: LlmAdapter }, run: () => Promise<TurnResult>): Promise<void> {
    const { agentName, content } = this.config
    return this.record({
      name: 'invoke_agent',
      subject: agentName,
      attributes: { ...attributesOf(agent, adapter), 'gen_ai.agent.name': agentName },
      run,
      conclude: (span, { usage, reason, error, text }) => {
        span.setAttributes({ ...usageAttributes(usage), 'dsh.turn.reason': reason })
        if (content) span.setAttributes(answerAttributes(textContent(text), reason))
        if (error) this.fail(span, error)
      },
    })
  }

  request(
    { agent, adapter, request }: { agent: Agent; adapter: LlmAdapter; request: LlmRequest },
    run: () => Promise<Answer>,
  ): Promise<void> {
    const model = request.model ?? adapter.defaults?.model
    const startedAt = performance.now()
    return this.record({
      name: 'chat',
      subject: model,
      kind: SpanKind.CLIENT,
      attributes: {
        ...attributesOf(agent, adapter),
        'gen_ai.request.model': model,
        'gen_ai.request.stream': true,
        'gen_ai.request.max_tokens': request.maxTokens,
        'gen_ai.request.temperature': request.temperature,
        ...(this.config.content && requestAttributes(request)),
      },
      run,
      conclude: (span, { usage, finish, begunAt, content }) => {
        const reason = finishReasonOf(finish)
        span.setAttributes({
          ...(usage && usageAttributes(usage)),
          'gen_ai.response.finish_reasons': [reason],
          'gen_ai.response.time_to_first_chunk': begunAt && (begunAt - startedAt) / 1000,
          ...(this.config.content && answerAttributes(content, reason)),
        })
        if (finish.kind === 'error') this.fail(span, finish.error)
      },
    })
  }

  call(exec: Execution, next: () => Promise<ToolResult>): Promise<void> {
    const { content } = this.config
    const toolName = String(exec.name).slice(0, MAX_NAME_LENGTH)
    return this.record({
      name: 'execute_tool',
      subject: toolName,
      parent: exec.incoming && propagation.extract(context.active(), exec.incoming),
      attributes: {
        'gen_ai.tool.name': toolName,
        'gen_ai.tool.type': 'function',
        'gen_ai.tool.call.id': exec.callId,
        'gen_ai.tool.call.arguments': content ? JSON.stringify(exec.arguments) : undefined,
        'gen_ai.conversation.id': exec.agent?.id,
        'user.id': exec.user?.id,
      },
      run() {
        const outgoing = { ...exec.outgoing }
        propagation.inject(context.active(), outgoing)
        if (Object.keys(outgoing).length) exec.outgoing = outgoing
        return next()
      },
      conclude: (span, result) => {
        // A model can make up any number of names, and backends index spans by theirs.
        if (!exec.tool) span.updateName('execute_tool')
        span.setAttributes({
          'gen_ai.tool.description': exec.tool?.description,
          // The content is what hooks have let through.
          'gen_ai.tool.call.result': content && !result.isError ? textOf(result.content) : undefined,
          'dsh.job.id': result.isError ? undefined : result.jobId,
        })
        if (!result.isError) return
        if (result.error.code === 'AWAITING_APPROVAL') span.setAttribute('dsh.awaiting_approval', true)
        else this.fail(span, result.error)
      },
    })
  }

  private async record<Result>(operation: Operation<Result>): Promise<void> {
    const { name, subject, kind, parent = context.active(), run, conclude } = operation
    const attributes = { 'gen_ai.operation.name': name, ...operation.attributes }
    const span = this.tracer.startSpan(subject ? `${name} ${subject}` : name, { kind, attributes }, parent)
    try {
      const result = await context.with(trace.setSpan(parent, span), run)
      if (span.isRecording()) conclude(span, result)
    } finally {
      span.end()
    }
  }

  /** An error's words often quote the arguments. */
  private fail(span: Span, { code, message }: { code: string; message: string }): void {
    span.setAttribute('error.type', code)
    span.setStatus({ code: SpanStatusCode.ERROR, message: this.config.content ? message : undefined })
  }
}

const attributesOf = (agent: Agent, adapter: LlmAdapter): Attributes => ({
  'gen_ai.provider.name': adapter.providerName ?? 'unknown',
  'gen_ai.conversation.id': agent.id,
  'user.id': agent.user?.id,
})

const usageAttributes = (usage: Usage): Attributes => ({
  'gen_ai.usage.input_tokens': usage.inputTokens,
  'gen_ai.usage.output_tokens': usage.outputTokens,
  'gen_ai.usage.cache_read.input_tokens': usage.cacheReadTokens,
  'gen_ai.usage.reasoning.output_tokens': usage.reasoningTokens,
})

import type { AgentEvent, TurnResult } from '@x/agent'
import type { ContentBlock } from '@x/dsh-tools'
import type { LlmAdapter, LlmFailure, Usage } from '@x/llm'
import { routeOf } from '@x/tool-service/internal'
import type { EvalCase } from '../cases/case.ts'
import { isModeTool } from '../modes.ts'
import type { Confusion, Miss, RunFailure } from '../report/report.ts'
import { judge } from './judge.ts'
import type { Pace } from './pace.ts'
import type { Stage } from './stage.ts'
import { Trial } from './trial.ts'

/** Room for searches and failed programs. A model that needs more is going round in circles. */
const stepsFor = ({ calls }: EvalCase): number => 10 + 3 * calls.length

export interface Reply {
  content: readonly ContentBlock[]
  usage?: Usage | undefined
  /** The token limit ended it, which the agent heeds if its last call is incomplete. */
  isCutOff: boolean
}

/** A run has a miss, a failure, or neither. */
export interface RunOutcome {
  miss?: Miss | undefined
  failure?: RunFailure | undefined
  /** For each call up to the first miss, the tool that was expected and the one that was chosen. */
  choices: Omit<Confusion, 'count'>[]
  calls: number
  repaired: number
  usage: Usage
  replies: Reply[]
}

export interface RunSetting {
  stage: Stage
  pace: Pace
  model: LlmAdapter
  signal: AbortSignal | undefined
}

export function runCase(wanted: EvalCase, { stage, pace, model, signal }: RunSetting): Promise<RunOutcome> {
  const trial = new Trial(wanted, stage.runsTools)
  let isCutOff = false
  const adapter = pacedUntilDecided(model, pace, trial, (kind) => {
    isCutOff = kind === 'max-tokens'
  })
  return stage.withAgent({ adapter, maxSteps: stepsFor(wanted) }, trial, async (agent) => {
    const replies: Reply[] = []
    const started = new Set<string>()
    agent.ctx.on('tools/start', ({ callId }) => void started.add(callId))
    agent.subscribe((event: AgentEvent) => {
      if (event.type === 'assistant' && !trial.isDecided)
        replies.push({ content: event.content, usage: event.usage, isCutOff })
      if (event.type !== 'result' || started.has(event.callId) || event.error?.stage !== 'validate') return
      // The agent has refused a call that the token limit cut short.
      const call = replies.at(-1)?.content.findLast((block) => block.type === 'tool-call')
      const tool = call && agent.tools.get(call.name)
      if (routeOf(tool)?.delegates) trial.neverStarted(undefined, event.error.message)
      else if (call && !isModeTool(tool)) trial.neverStarted(call.name, event.error.message)
    })
    const turn = await agent.run(wanted.ask, { signal })
    const counts = { calls: trial.callCount, repaired: trial.repaired, usage: turn.usage, replies }
    if (turn.error && !trial.isDecided) return { ...counts, failure: turn.error, choices: [] }
    const miss = trial.miss ?? missingCall(wanted, trial.callCount, turn)
    return { ...counts, miss, choices: choicesOf(wanted, miss) }
  })
}

export const failedRun = (failure: RunFailure): RunOutcome => ({
  failure,
  choices: [],
  calls: 0,
  repaired: 0,
  usage: { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0 },
  replies: [],
})

function missingCall({ calls }: EvalCase, at: number, { reason, text, steps }: TurnResult): Miss | undefined {
  const miss = judge(calls[at], undefined, at)
  const gaveUp = reason === 'max-steps' || reason === 'repeating'
  return miss && { ...miss, detail: gaveUp ? `It was stopped after ${steps} steps.` : text.trim().slice(0, 1000) }
}

function choicesOf({ calls }: EvalCase, miss: Miss | undefined): RunOutcome['choices'] {
  const right = calls.slice(0, miss?.at).map(({ name }) => ({ expected: name, got: name }))
  if (miss) return [...right, { expected: miss.expected?.name ?? null, got: miss.got?.name ?? null }]
  return right.length ? right : [{ expected: null, got: null }]
}

/** Ends the turn with no further request once the score is known. */
function pacedUntilDecided(model: LlmAdapter, pace: Pace, trial: Trial, onFinish: (kind: string) => void): LlmAdapter {
  const heed = (error: LlmFailure, delayMs = error.retryAfterMs ?? 0): void => {
    if (error.code === 'RATE_LIMIT') pace.backOff(delayMs)
  }
  return {
    ...(model.retryPolicy && { retryPolicy: model.retryPolicy }),
    get defaults() {
      return model.defaults
    },
    get contextWindow() {
      return model.contextWindow
    },
    async *stream(request) {
      if (trial.isDecided) return yield { type: 'finish', reason: { kind: 'stop' } }
      await pace.enter(request.signal)
      try {
        for await (const chunk of model.stream({ ...request, onRetry: ({ error, delayMs }) => heed(error, delayMs) })) {
          if (chunk.type === 'finish') onFinish(chunk.reason.kind)
          if (chunk.type === 'finish' && chunk.reason.kind === 'error' && chunk.reason.error.retryable)
            heed(chunk.reason.error)
          yield chunk
        }
      } finally {
        pace.leave()
      }
    },
  }
}

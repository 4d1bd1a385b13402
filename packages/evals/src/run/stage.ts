import type { Context } from '@deepseek-ai/cordis'
import type { Agent, AgentOptions } from '@x/agent'
import { type Json, type ToolDefinition, textContent, type User } from '@x/dsh-tools'
import { toDefinition } from '@x/dsh-tools/internal'
import { MemorySessions } from '@x/sessions'
import type { Execution } from '@x/tool-service'
import { createScope, scopeOf } from '@x/tool-service/internal'
import { isModeTool, showsOutputs } from '../modes.ts'
import type { Trial } from './trial.ts'

const NO_RESULT = 'The call was accepted. Its result is not available, so do not call again for it.'

/**
 * The scope that an eval's agents live in. Unless tools are to run, each one is replaced there by a double with no body,
 * so that no route, whether a program, a job or a worker, can reach the real one.
 */
export class Stage {
  readonly ctx: Context
  readonly dispose: () => Promise<void>
  private readonly trials = new Map<string, Trial>()

  constructor(
    ctx: Context,
    private readonly user: User | undefined,
    readonly runsTools: boolean,
  ) {
    const { ctx: scope, dispose } = createScope(ctx, { name: 'eval', user, inject: ['agents', 'llm', 'systemPrompt'] })
    this.ctx = scope
    this.dispose = dispose
    scopeOf(scope).eval = runsTools ? 'live' : 'dry'
    const doubles = new Set<unknown>()
    for (const tool of runsTools ? [] : scope.tools.list()) {
      if (isModeTool(tool)) continue
      const double = doubleOf(tool, showsOutputs(scope.tools.settings.mode), (exec) => this.resultFor(exec))
      doubles.add(double)
      scope.tools.register(double)
    }
    scope.tools.guard((exec) => {
      if (!runsTools && !isModeTool(exec.tool) && !doubles.has(exec.tool)) return 'it was loaded after the eval began.'
      return this.trialOf(exec)?.admits(exec) === false && 'the case does not expect this call.'
    })
    scope.on('tools/start', (exec) => this.trialOf(exec)?.started(exec))
    scope.on('tools/result', (exec, result) => this.trialOf(exec)?.ended(exec, result))
    if (!runsTools) return
    scope.on('tools/post-execute', (exec, result, next) => {
      const told = this.resultFor(exec)
      if (told === undefined || result.isError) return next()
      return { kind: 'accept', content: textContent(typeof told === 'string' ? told : JSON.stringify(told)) }
    })
  }

  /** Lends an agent that leaves no session behind. */
  async withAgent<T>(options: AgentOptions, trial: Trial | undefined, use: (agent: Agent) => Promise<T>): Promise<T> {
    // A double does nothing that needs a yes. A real body does, so its ask goes on to a person.
    const approve: AgentOptions['approve'] = ({ exec }) =>
      exec && trial?.admits(exec) === false ? 'rejected' : this.runsTools ? 'unavailable' : 'allowed-once'
    const { user } = this
    const session = `eval-${crypto.randomUUID()}`
    const agent = this.ctx.agents.create({ ...options, session, user, approve, sessions: new MemorySessions() })
    if (trial) this.trials.set(session, trial)
    try {
      return await use(agent)
    } finally {
      await agent.dispose()
      this.trials.delete(session)
    }
  }

  private trialOf({ agent }: Execution): Trial | undefined {
    return agent && this.trials.get(agent.id)
  }

  private resultFor(exec: Execution): Json | undefined {
    return this.trialOf(exec)?.resultFor(exec)
  }
}

/** A model is told the same of a double as of its tool, and its arguments are checked in the same way. */
function doubleOf(
  tool: ToolDefinition,
  withOutput: boolean,
  resultFor: (exec: Execution) => Json | undefined,
): ToolDefinition {
  const { name, title, description, parameters, parse, examples, visibleTo, polling, output } = tool
  const execute: ToolDefinition['execute'] = (_, ctx) => {
    const result = resultFor(ctx.tools.current as Execution)
    return result === undefined ? NO_RESULT : result
  }
  return toDefinition({
    ...{ name, title, description, parameters, parse, examples, visibleTo, polling, execute },
    // A case gives only as much of a result as it needs.
    output: withOutput && output?.schema ? { schema: output.schema, enforce: false } : undefined,
  })
}

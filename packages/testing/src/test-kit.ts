import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { type AgentOptions, AgentService, loadPlugins, type Pluggable, type TurnResult } from '@x/agent'
import { type Json, resultValue, type ToolResult, textOf, type User } from '@x/dsh-tools'
import { LocalFileSystem } from '@x/fs'
import { JobService } from '@x/jobs'
import { type LlmRequest, LlmService } from '@x/llm'
import {
  type ApprovalAnswer,
  type ApprovalRequest,
  type CallInput,
  createTools,
  type ToolService,
  type ToolsConfig,
} from '@x/tool-service'
import { scratchFolder } from './scratch.ts'
import { type Script, scriptedModel } from './scripted-model.ts'

/** A tool, a plugin, a whole module (`import * as plugin`), or `[plugin, config]`. */
export type Testable = Pluggable

export interface TestKitOptions extends ToolsConfig {
  /** Answers to requests for approval, in order. When they run out, nobody is there to ask. */
  approvals?: readonly (ApprovalAnswer | boolean)[]
  /** Whom `execute`, `call` and `run` act for, unless their own options name another. */
  user?: User
  /** Files to put in the workspace, a fresh temporary folder. */
  files?: Record<string, string | Uint8Array>
}

export interface TestKit {
  ctx: Context
  tools: ToolService
  /** The workspace. */
  cwd: string
  /** The requests for approval so far. */
  asked: ApprovalRequest[]
  /** Resolves to the value, or rejects with a `ToolError`. */
  execute<Value = Json>(name: string, args?: unknown): Promise<Value>
  /** Calls a tool as a model would, fence and all. `text` is what the model would read. */
  call(name: string, args?: unknown, input?: Partial<CallInput>): Promise<ToolResult & { text: string }>
  /** Runs an agent against a scripted model. `results` is what the model read of each call. */
  run(
    task: string,
    script: Script,
    options?: AgentOptions,
  ): Promise<TurnResult & { requests: LlmRequest[]; results: string[] }>
  /** Unloads everything and removes the workspace. Without it, the next test run removes the workspace. */
  dispose(): Promise<void>
}

/**
 * The real pipeline, files, jobs and agent, with your tools, hooks or plugins loaded.
 *
 * @example
 * const kit = await createTestKit([plugin], { approvals: [true] })
 * expect(await kit.execute('greet', { who: 'Ada' })).toBe('Hello, Ada!')
 */
export async function createTestKit(
  subjects: readonly Testable[] = [],
  options: TestKitOptions = {},
): Promise<TestKit> {
  const { approvals = [], files = {}, user, ...config } = options
  const folder = scratchFolder()
  const cwd = config.cwd ?? join(folder, 'workspace')
  mkdirSync(cwd, { recursive: true })
  for (const [name, data] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true })
    writeFileSync(join(cwd, name), data)
  }

  const tools = await createTools({ ...config, cwd })
  const { ctx } = tools
  await Promise.all([ctx.plugin(LocalFileSystem), ctx.plugin(LlmService), ctx.plugin(JobService)])
  await ctx.plugin(AgentService)
  await loadPlugins(ctx, subjects, 'test')

  const asked: ApprovalRequest[] = []
  ctx.approval.answerWith((request) => {
    const answer = approvals[asked.push(request) - 1]
    return typeof answer === 'boolean' ? (answer ? 'allowed-once' : 'rejected') : (answer ?? 'unavailable')
  })

  const grants = new Set<string>()
  return {
    ctx,
    tools,
    cwd,
    asked,
    execute: async (name, args) => resultValue(await tools.execute({ name, arguments: args, user }), name) as never,
    async call(name, args, input) {
      const result = await tools.execute({ name, arguments: args, caller: 'model', grants, user, ...input })
      return { ...result, text: textOf(result.content) }
    },
    async run(task, script, agentOptions) {
      const model = scriptedModel(script)
      const unregister = ctx.llm.registerAdapter('scripted', model)
      const agent = ctx.agents.create({ user, ...agentOptions })
      const results: string[] = []
      agent.subscribe((event) => event.type === 'result' && results.push(textOf(event.content)))
      const turn = await agent.run(task)
      await agent.dispose()
      unregister()
      return { ...turn, requests: model.requests, results }
    },
    async dispose() {
      await ctx.fiber.dispose()
      rmSync(folder, { recursive: true, force: true })
    },
  }
}

import { AsyncResource } from 'node:async_hooks'
import { defineTool, failureResult, type ToolContext, type ToolDefinition, type ToolResult } from '@x/dsh-tools'
import type { Execution, ToolService } from '@x/tool-service'
import { withRoute } from '@x/tool-service/internal'
import type { CodeModeConfig, Limits } from './config.ts'
import type { Pool } from './pool.ts'
import { type Program, type ProgramOutput, supervise } from './program.ts'
import { outputOf, render } from './report.ts'

export const RUN_CODE = 'run_code'

const DESCRIPTION = `Run a TypeScript program that calls tools. Use it to chain calls, loop, and reduce large results.
The code is the body of an async function. You see only what it logs with console.log and what it returns.
- \`await tools.name(args)\` gives the tool's value, already parsed. Write \`tools["a.b"](args)\` for an unusual name.
- A failed call throws an error with \`code\`, \`message\` and \`tool\`, which you may catch.
- Promise.all overlaps the calls that are safe to overlap. Await every call: those left pending are cancelled.
- There is standard JavaScript and setTimeout, but no import, fetch, Intl, files or process. Nothing is kept between programs.`

export function runCodeTool(service: ToolService, pool: Pool, settings: CodeModeConfig & Limits): ToolDefinition {
  async function run(code: string, ctx: ToolContext): Promise<ProgramOutput> {
    const { tools } = ctx
    const exec = tools.current as Execution
    const life = new AbortController()
    const { signal } = life
    exec.signal.addEventListener('abort', () => life.abort(exec.signal.reason))
    try {
      const worker = await tools.detach(() => pool.acquire(signal, !isInsideProgram(exec)))
      const program = { code, signal, computeMs: settings.computeMs, toolNames: namesOf(tools.list()) }
      // A thread's messages arrive in the async context of whoever started it, which may be another caller.
      const call = AsyncResource.bind(caller(ctx, exec, signal))
      const outcome = await supervise(worker, { ...program, call })
      if (outcome.isSpent) pool.discard(worker)
      else pool.release(worker)
      return outputOf(code, outcome)
    } finally {
      // Cancels the calls that the program left pending.
      life.abort('The program has ended.')
    }
  }

  const tool = defineTool({
    name: RUN_CODE,
    description: DESCRIPTION,
    parameters: {
      code: { type: 'string', required: true, description: 'The body of an async TypeScript function.' },
      description: { type: 'string', description: 'What the program does, in a few words, for the user.' },
    },
    output: {
      schema: {
        type: 'object',
        properties: { logs: { type: 'array', items: { type: 'string' } }, result: {} },
        required: ['logs', 'result'],
      },
      render: (_args, output) => render(output as ProgramOutput),
    },
    examples: [
      {
        ask: 'What is the sum of the squares of 3, 4 and 12?',
        arguments: { code: 'return [3, 4, 12].reduce((sum, n) => sum + n * n, 0)' },
      },
    ],
    timeoutMs: settings.timeoutMs,
    polling: ({ code }, { agent, user }) =>
      (agent?.ctx.tools ?? service).list({ user }).some(({ name, polling }) => polling === true && code.includes(name)),
    presentCall: ({ code, description }) => ({
      card: 'code',
      title: description || 'Run a program',
      language: 'typescript',
      code,
    }),
    execute: ({ code }, ctx) => run(code, ctx),
  })
  return withRoute(tool, { isModeTool: true })
}

function caller({ tools, progress }: ToolContext, exec: Execution, signal: AbortSignal): Program['call'] {
  const execute = tools.sequence()
  const usualMs = tools.settings.timeoutMs
  const slowTools = new Set(
    tools.list().flatMap(({ name, background, timeoutMs = 0 }) => (background || timeoutMs > usualMs ? name : [])),
  )
  return (name, json) => {
    if (name === RUN_CODE) return Promise.resolve(NO_RECURSION)
    const call = (): Promise<ToolResult> => execute({ name, arguments: json, signal, onProgress: progress })
    // A tool that is allowed longer than a whole program could otherwise never finish in one.
    return slowTools.has(name) ? exec.offTheClock(call) : call()
  }
}

const NO_RECURSION = failureResult({
  code: 'UNKNOWN_TOOL',
  message: `A program cannot call ${RUN_CODE}. Write a function instead.`,
  stage: 'validate',
})

const isInsideProgram = ({ parent }: Execution): boolean =>
  parent !== undefined && (parent.name === RUN_CODE || isInsideProgram(parent))

const namesOf = (tools: readonly ToolDefinition[]): string =>
  JSON.stringify(tools.map(({ name }) => name).filter((name) => name !== RUN_CODE))

import { isDeepStrictEqual } from 'node:util'
import {
  ArgumentValidator,
  defineTool,
  type ToolContext,
  type ToolDefinition,
  ToolError,
  type ToolResult,
} from '@x/dsh-tools'
import { isThenable } from '@x/dsh-tools/internal'
import { type Execution, failureResult, type ToolService } from '@x/tool-service'
import { Hooks } from '@x/tool-service/internal'

export const CALL_TOOL = 'call_tool'

interface Request {
  name: string
  arguments?: unknown
}

/** A tool that stands in for whichever tool it is asked to call. */
export function callTool(tools: ToolService): ToolDefinition {
  // Keyed by the arguments, the one object that the body, `render` and the cards all receive.
  const inner = new WeakMap<object, { result: ToolResult; exec: Execution | undefined }>()

  const hooks = new Hooks(tools.ctx)

  const innerTrait =
    (trait: 'isConcurrencySafe' | 'polling') =>
    (request: Request, call: Pick<ToolContext, 'agent'>): boolean => {
      const tool = (call.agent?.ctx.tools ?? tools).get(request.name)
      const answer = tool?.[trait]
      if (!tool || typeof answer !== 'function') return answer === true
      // A hook may yet rewrite the inner call into one that is unsafe, and by then its turn has been given.
      if (trait === 'isConcurrencySafe' && hooks.has('tools/pre-execute')) return false
      const input = inputFor(tool, request.arguments)
      return input !== undefined && answer(input, call) === true
    }

  return defineTool({
    name: CALL_TOOL,
    description: 'Run a tool that search_tools found, or that a tool result told you to call.',
    parameters: {
      name: { type: 'string', required: true, description: "The tool's exact name." },
      arguments: { type: 'object', description: "Arguments that match the tool's parameters." },
    },
    output: {
      // Admits any value. Listing `error` keeps one that the inner tool declared from being read as a failure.
      schema: { description: "The tool's own value.", properties: { error: {} } },
      render(request, value) {
        const { result } = inner.get(request) ?? {}
        if (result?.isError === false && isDeepStrictEqual(result.value, value)) return result.content
        // A hook has put another value in its place.
        return typeof value === 'string' ? value : JSON.stringify(value)
      },
    },
    // The inner call has the deadline.
    timeoutMs: Number.POSITIVE_INFINITY,
    isConcurrencySafe: innerTrait('isConcurrencySafe'),
    polling: innerTrait('polling'),
    finalizeContent(ctx, own) {
      const { result } = inner.get(ctx.arguments) ?? {}
      const isPassedOn = own.isError && result?.isError && own.error.message === result.error.message
      return isPassedOn && isDeepStrictEqual(own.content, failureResult(own.error).content) ? result.content : undefined
    },
    presentCall: ({ name, arguments: rawInput }) => ({ card: 'generic', title: name, rawInput }),
    presentResult(request) {
      const { exec, result } = inner.get(request) ?? {}
      return result && exec?.resultCard(result)
    },
    async execute(request, ctx) {
      const own = ctx.tools.current as Execution
      let exec: Execution | undefined
      const result = await ctx.tools.execute({
        ...request,
        background: own.agent !== undefined && !own.parent,
        onProgress: ctx.progress,
        onStart(started) {
          exec = started
        },
      })
      inner.set(request, { result, exec })
      if (result.isError) throw new ToolError(result.error.code, result.error.message, result.error)
      own.isRedacted = result.redacted !== undefined
      return result.value as never
    },
  })
}

const validators = new WeakMap<ToolDefinition, ArgumentValidator>()

/** What the tool's body would receive, if that can be known at once. */
function inputFor(tool: ToolDefinition, args: unknown): unknown {
  const validator = validators.get(tool) ?? new ArgumentValidator(tool)
  validators.set(tool, validator)
  try {
    const checked = validator.check(args, false)
    if (!isThenable(checked)) return checked.input
    checked.then(undefined, () => {})
  } catch {
    // The inner call reports what is wrong with them.
  }
  return undefined
}

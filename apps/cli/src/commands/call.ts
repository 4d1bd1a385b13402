import { textOf } from '@x/dsh-tools'
import type { Trace } from '@x/tool-service'
import { boot, INTERRUPTED, stopSignal } from '../boot.ts'
import { type Invocation, parseUser, UsageError } from '../flags.ts'
import { keyValuesToJson } from '../key-values.ts'
import { progressPrinter } from '../terminal/activity.ts'
import { askOnTerminal } from '../terminal/approval.ts'
import { paint, printable } from '../terminal/format.ts'
import { readStdin } from '../terminal/input.ts'
import { print, printJson, tell } from '../terminal/output.ts'
import { formatTrace } from '../terminal/trace.ts'

export default async function call({ flags, args: [name, ...words] }: Invocation): Promise<number> {
  if (!name) throw new UsageError('Name the tool to call. dsh tools lists them.')
  const [first = '', ...others] = words
  const json = first === '-' ? await readStdin() : /^\s*([{["]|$)/.test(first) && words.length ? first : undefined
  if (json !== undefined && others.length) throw new UsageError('Give the JSON as one word: put it in single quotes.')

  const user = parseUser(flags.user)
  const ctx = await boot(flags)
  if (!flags.yes) askOnTerminal(ctx)
  const signal = stopSignal()
  // Some plugins give their tools to each agent as it is made.
  const agent = ctx.tools.get(name, { user }) ? undefined : ctx.get('agents')?.create({ user })
  let trace: Trace | undefined
  const result = await ctx.tools.execute({
    name,
    arguments: json ?? keyValuesToJson(words, (agent ?? ctx).tools.get(name, { user })?.parameters),
    agent,
    user,
    caller: 'person',
    signal,
    onProgress: progressPrinter(),
    onTrace(started) {
      trace = started
    },
  })

  if (flags.json) printJson(flags.trace ? { ...result, trace } : result)
  else if (result.isError) tell(printable(textOf(result.content)))
  else print(textOf(result.content))
  if (trace && !flags.trace) explain(trace)
  else if (trace && !flags.json) tell(formatTrace(trace))
  return signal.aborted ? INTERRUPTED : Number(result.isError)
}

/** Without `--trace`, only what the author would otherwise miss: repairs, and where a throw came from. */
function explain(trace: Trace): void {
  const repairs = trace.notes.filter(({ stage }) => stage === 'validate').map(({ text }) => text)
  const frames = trace.stack
    ?.split('\n')
    .filter((line) => /^\s+at /.test(line) && !/node:|[/\\](dist|node_modules)[/\\]|<anonymous>\)$/.test(line))
  for (const line of [...repairs.slice(0, 20), ...(frames?.slice(0, 5) ?? [])]) tell(paint('dim', printable(line)))
}

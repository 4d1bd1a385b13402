// A chat turn as an eval case.
import type { SessionRecord } from '@x/agent'
import { ArgumentValidator, type Json, type JsonObject, type ToolDefinition, textOf } from '@x/dsh-tools'
import type { EvalCase, ExpectedCall } from '@x/evals'
import { routeOf } from '@x/tool-service/internal'
import { refuse } from '../http.ts'
import type { PastCall } from '../past-call.ts'

export interface Lookup {
  tool(name: string): ToolDefinition | undefined
  /** A session's log does not have the calls within a call. */
  call(callId: string): PastCall | undefined
}

interface Made {
  name: string
  /** JSON text, or what that gives. */
  arguments: unknown
  result: Json | undefined
}

const isAsk = (record: SessionRecord): boolean => record.type === 'user' && !record.source

/** The turn that the record at `seq` belongs to. */
export async function caseOfTurn(
  records: readonly SessionRecord[],
  seq: number,
  lookup: Lookup,
): Promise<{ made: EvalCase; isFollowUp: boolean }> {
  const start = records.findLastIndex((record) => isAsk(record) && record.seq <= seq)
  const message = records[start]
  if (message?.type !== 'user') return refuse(404, 'There is no such turn.')
  if (message.content.some(({ type }) => type !== 'text'))
    refuse(400, 'A case holds only text, and this message has an image.', 'CASE_HAS_IMAGE')
  const end = records.findIndex((record, index) => index > start && isAsk(record))
  const calls: ExpectedCall[] = []
  const turn = records.slice(start, end < 0 ? undefined : end)
  for await (const { name, arguments: given, result } of callsIn(turn, records, lookup)) {
    calls.push({ name, arguments: await asRead(given, lookup.tool(name)), result })
  }
  return { made: { ask: textOf(message.content), calls }, isFollowUp: records.slice(0, start).some(isAsk) }
}

/** The calls that reached a tool, however the mode spelt them. */
async function* callsIn(
  turn: readonly SessionRecord[],
  all: readonly SessionRecord[],
  lookup: Lookup,
): AsyncGenerator<Made> {
  const results = new Map(all.flatMap((record) => (record.type === 'result' ? [[record.callId, record]] : [])))
  for (const block of turn.flatMap((record) => (record.type === 'assistant' ? record.content : []))) {
    if (block.type !== 'tool-call') continue
    const [tool, ended] = [lookup.tool(block.name), results.get(block.id)]
    // An eval starts no job and shortens no result, so it has no use for the tools that follow those up.
    if (ended?.error?.stage === 'validate' || (tool?.agentOnly && tool.readOnly)) continue
    const route = routeOf(tool)
    const result = ended && !ended.jobId ? resultOf(textOf(ended.content), ended.error) : undefined
    if (route?.delegates) yield { ...((await asRead(block.arguments, tool)) as object as Made), result }
    else if (!route?.isModeTool) yield { name: block.name, arguments: block.arguments, result }
    // A search is read-only, and a program is not.
    else if (!tool?.readOnly) yield* nestedIn(lookup.call(block.id))
  }
}

function* nestedIn(program: PastCall | undefined): Generator<Made> {
  if (!program)
    refuse(410, 'The calls of this program are no longer kept. Ask again, and save that turn.', 'CASE_CALLS_GONE')
  for (const child of program.children) {
    const { name, given, outcome } = child.detail()
    const { error, value } = outcome ?? {}
    if (error?.stage === 'validate') continue
    const whole = value?.isCut ? undefined : value?.text
    yield { name, arguments: given, result: error || whole !== undefined ? resultOf(whole ?? '', error) : undefined }
  }
}

const resultOf = (text: string, error: { message: string } | undefined): Json =>
  error ? { error: true, message: error.message } : jsonOrText(text)

/** A text such as "1.10" or a long id would change if it were read as a number. */
function jsonOrText(text: string): Json {
  try {
    const value = JSON.parse(text)
    return typeof value === 'object' || JSON.stringify(value) === text ? value : text
  } catch {
    return text
  }
}

/** Arguments as the model gave them or, if they needed it, as they were repaired. */
async function asRead(given: unknown, tool: ToolDefinition | undefined): Promise<JsonObject> {
  const written = (typeof given === 'string' ? jsonOrText(given) : given) || {}
  if (!tool) return written as JsonObject
  try {
    const { args, repairs } = await new ArgumentValidator(tool).check(given)
    return repairs ? args : (written as JsonObject)
  } catch {
    // The tool has been edited since. The next eval names the line.
    return written as JsonObject
  }
}

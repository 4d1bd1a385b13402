import type { ContentBlock } from '@x/dsh-tools'
import type { LlmAdapter, LlmErrorCode, StreamChunk } from '@x/llm'
import type { LocatedCase } from '../cases/case.ts'
import type { Portable } from './portable.ts'
import { type Recording, readRecording, resultsOf, type StoredReply, type StoredRun } from './recording.ts'
import { changesBetween, type Setup, StaleRecordingError } from './setup.ts'

/** A recording that fits the present setup and cases, as a model for each run. */
export class Replay {
  readonly repeat: number
  private readonly runs: StoredRun[][] = []
  private readonly overruns = new Set<string>()

  constructor(
    private readonly file: string,
    private readonly cases: readonly LocatedCase[],
    private readonly present: { setup: Setup; portable: Portable },
    repeat: number | undefined,
  ) {
    const recording = readRecording(file)
    const recorded = recording.cases[0]?.runs.length ?? 1
    this.repeat = repeat ?? recorded
    const changes = [...changesBetween(recording.setup, present.setup), ...this.pair([...recording.cases])]
    if (this.repeat > recorded) changes.push(`it was made with --repeat ${recorded}`)
    if (changes.length) throw new StaleRecordingError(file, changes)
  }

  modelFor(index: number, round: number): LlmAdapter {
    const { replies = [], failure } = this.runs[index]?.[round] ?? {}
    const { portable } = this.present
    const overrun = (): void =>
      void this.overruns.add(`${nameOf(this.cases[index] as LocatedCase)} now goes on for longer`)
    let step = 0
    return {
      async *stream() {
        const reply = replies[step++]
        if (reply) return yield* chunksOf(reply, step, portable)
        if (!failure) overrun()
        const error = {
          code: failure as LlmErrorCode,
          message: 'This run failed when it was recorded.',
          retryable: false,
        }
        yield { type: 'finish', reason: { kind: 'error', error } }
      },
    }
  }

  /** A run that stopped at a miss has no more replies, which shows only if its case has since come to expect that call. */
  throwIfOverrun(): void {
    if (this.overruns.size) throw new StaleRecordingError(this.file, [...this.overruns].sort())
  }

  /** Finds each case's runs, and says which cases have none. */
  private pair(unused: Recording['cases']): string[] {
    return this.cases.flatMap((each) => {
      const results = resultsOf(each)
      const at = unused.findIndex((stored) => stored.ask === each.ask && stored.results === results)
      this.runs.push(at < 0 ? [] : (unused.splice(at, 1)[0]?.runs ?? []))
      if (at >= 0) return []
      return unused.some(({ ask }) => ask === each.ask)
        ? `a result in ${nameOf(each)} changed`
        : `${nameOf(each)} is new`
    })
  }
}

const nameOf = ({ ask, locate }: LocatedCase): string => `the case ${JSON.stringify(ask.slice(0, 80))} (${locate([])})`

function* chunksOf(reply: StoredReply, step: number, portable: Portable): Generator<StreamChunk> {
  const { text, calls = [], usage, isCutOff } = reply
  const blocks: Extract<ContentBlock, { type: 'text' | 'tool-call' }>[] = calls.map((call, index) => ({
    type: 'tool-call',
    id: `call_${step}_${index}`,
    name: call.name,
    arguments: portable.restore(call.arguments),
  }))
  if (text) blocks.unshift({ type: 'text', text: portable.restore(text) })
  for (const [index, block] of blocks.entries()) {
    yield { type: 'block-start', index, blockType: block.type }
    yield { type: 'block-end', index, block }
  }
  if (usage) yield { type: 'usage', usage }
  yield { type: 'finish', reason: { kind: isCutOff ? 'max-tokens' : calls.length ? 'tool-calls' : 'stop' } }
}

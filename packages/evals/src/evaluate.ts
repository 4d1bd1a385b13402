import type { Context } from '@deepseek-ai/cordis'
import { nearest, type User } from '@x/dsh-tools'
import { formatPath } from '@x/dsh-tools/internal'
import { ConfigError } from '@x/host'
import type { LlmAdapter } from '@x/llm'
import { checkCase, type EvalCase, type LocatedCase } from './cases/case.ts'
import { exampleCases } from './cases/examples.ts'
import { refuseImpossible } from './cases/possible.ts'
import { readCases } from './cases/read.ts'
import { Portable } from './recording/portable.ts'
import { prepareToRecord, writeRecording } from './recording/recording.ts'
import { Replay } from './recording/replay.ts'
import { setupOf } from './recording/setup.ts'
import { type Baseline, compare, readBaseline } from './report/baseline.ts'
import type { EvalReport } from './report/report.ts'
import { summarise } from './report/summarise.ts'
import { type EvalProgress, runAll } from './run/run-all.ts'
import { Stage } from './run/stage.ts'

export type { EvalProgress }

export interface EvalOptions {
  /** Cases, and the paths of files of cases. Default: the examples of your tools. */
  cases?: string | readonly (EvalCase | string)[] | undefined
  /** Default: the context's own. */
  model?: LlmAdapter | undefined
  user?: User | undefined
  /** How often to run each case. Default: once, or as often as it was recorded. */
  repeat?: number | undefined
  /** How many runs may overlap. Default: 4. */
  concurrency?: number | undefined
  /** Runs the bodies of the calls that a case expects. */
  runTools?: boolean | undefined
  /** The file to keep the model's replies in. */
  record?: string | undefined
  /** The file to take them from, in place of a model. */
  replay?: string | undefined
  /** An earlier report, or the path of one, to compare with. */
  baseline?: string | Baseline | undefined
  signal?: AbortSignal | undefined
  onProgress?(progress: EvalProgress): void
}

const OPTIONS = 'cases model user repeat concurrency runTools record replay baseline signal onProgress'.split(' ')
const MOST = 1000

/**
 * Scores how a model chooses and fills in the tools of a context that has agents. It rejects only for a mistake in the
 * cases or options, a stale recording, or a cancellation.
 *
 * @example
 * const report = await evaluate(ctx, { cases: 'cases.yml', replay: 'replies.json' })
 * expect(report.rate, formatReport(report)).toBe(1)
 */
export async function evaluate(ctx: Context, options: EvalOptions = {}): Promise<EvalReport> {
  checkOptions(ctx, options)
  const { user, runTools = false, concurrency = 4, record, signal, onProgress } = options
  const cases = await casesOf(options.cases ?? exampleCases(ctx, user))
  const baseline = typeof options.baseline === 'string' ? readBaseline(options.baseline) : options.baseline
  const stage = new Stage(ctx, user, runTools)
  try {
    await refuseImpossible(cases, stage.ctx.tools)
    const model = options.model ?? stage.ctx.llm.adapter()
    if (!options.replay && model.setupAdvice) throw new ConfigError(model.setupAdvice)
    if (record) prepareToRecord(record)
    const portable = new Portable(stage.ctx.tools.settings.cwd)
    const present = {
      portable,
      setup: await stage.withAgent({}, undefined, (agent) => setupOf(agent, runTools, portable)),
    }
    const replay = options.replay ? new Replay(options.replay, cases, present, options.repeat) : undefined
    const repeat = replay?.repeat ?? options.repeat ?? 1
    const runs = await runAll(cases, { stage, model: replay ?? model, repeat, concurrency, signal, onProgress })
    replay?.throwIfOverrun()
    const report = summarise(cases, runs, present.setup.mode)
    // A server that is down must not cost a good recording.
    if (record && report.total) writeRecording(record, present, cases, runs)
    return baseline ? { ...report, baseline: compare(report, baseline) } : report
  } finally {
    await stage.dispose()
  }
}

function checkOptions(ctx: Context, options: EvalOptions): void {
  if (!ctx?.get?.('agents'))
    throw new ConfigError('An eval needs a context with agents: that of createDsh(), kit.ctx or agents.ctx.')
  const stray = Object.keys(options).find((name) => !OPTIONS.includes(name))
  if (stray) {
    const meant = nearest(stray, OPTIONS)
    throw new ConfigError(`evaluate() has no option "${stray}".${meant ? ` Did you mean "${meant}"?` : ''}`)
  }
  for (const name of ['repeat', 'concurrency'] as const) {
    const count = options[name] ?? 1
    if (!Number.isInteger(count) || count < 1 || count > MOST)
      throw new ConfigError(`${name} must be a whole number from 1 to ${MOST}.`)
  }
  if (options.record && options.replay) throw new ConfigError('An eval can record or replay, but not both.')
}

async function casesOf(given: NonNullable<EvalOptions['cases']>): Promise<LocatedCase[]> {
  const cases: EvalCase[] = []
  for (const each of [given].flat()) {
    const more = typeof each === 'string' ? await readCases(each) : [each]
    if (!more.length) throw new ConfigError(`${each}: there are no cases in this file. Start each with "- ask:".`)
    for (const one of more) cases.push(one)
  }
  if (!cases.length) throw new ConfigError('There are no cases. Name a file of them, or give a tool some examples.')
  return cases.map(({ locate, ...rest }, index) =>
    checkCase(rest, locate ?? ((path) => formatPath(['cases', index, ...path]))),
  )
}

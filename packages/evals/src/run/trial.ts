import type { Json, ToolResult } from '@x/dsh-tools'
import type { Execution } from '@x/tool-service'
import { routeOf } from '@x/tool-service/internal'
import type { EvalCase } from '../cases/case.ts'
import { isModeTool } from '../modes.ts'
import type { Miss } from '../report/report.ts'
import { judge, type SeenCall } from './judge.ts'

/** One run of one case: the calls that the model makes, in order, and whether they are the expected ones. */
export class Trial {
  /** A call is read from its `Execution` while it runs, and is fixed once it has ended. */
  private readonly calls: { exec?: Execution; ended?: SeenCall }[] = []
  repaired = 0

  constructor(
    private readonly wanted: EvalCase,
    private readonly runsTools: boolean,
  ) {}

  get callCount(): number {
    return this.calls.length
  }

  /** The first of the calls so far that is wrong. */
  get miss(): Miss | undefined {
    return this.missAmong(this.calls.length)
  }

  /** Whether no further answer from the model could change the score. */
  get isDecided(): boolean {
    const { openEnded, calls } = this.wanted
    return this.miss !== undefined || (openEnded === true && this.calls.length >= calls.length)
  }

  /** Whether this call, and each one before it, is as expected. A call that is not scored always is. */
  admits(exec: Execution): boolean {
    return !this.missAmong(this.indexOf(exec) + 1)
  }

  /** The `result` that the case gives for this call. */
  resultFor(exec: Execution): Json | undefined {
    return this.wanted.calls[this.indexOf(exec)]?.result
  }

  started(exec: Execution): void {
    // A background call starts a second time, as a job.
    if (isModeTool(exec.tool) || !isModelsOwn(exec) || this.indexOf(exec) >= 0) return
    // A real result may be a job's handle, or too long to show whole, and a model is right to fetch the rest.
    const isFollowUp = this.runsTools && this.calls.length > 0 && exec.tool?.agentOnly && exec.tool.readOnly
    if (!isFollowUp || exec.name === this.wanted.calls[this.calls.length]?.name) this.calls.push({ exec })
  }

  ended(exec: Execution, result: ToolResult): void {
    const violations = result.isError && result.error.stage === 'validate' ? result.error.message : undefined
    const call = this.calls[this.indexOf(exec)]
    if (call?.ended) return
    if (call) {
      call.ended = { ...seenIn(exec), violations }
      if (exec.trace?.notes.some(({ text }) => text.startsWith('repaired:'))) this.repaired++
    } else if (violations && routeOf(exec.tool)?.delegates && isModelsOwn(exec) && !exec.trace?.children.length) {
      this.neverStarted(typeof exec.input.name === 'string' ? exec.input.name : undefined, violations)
    }
  }

  /** A call too broken to reach its tool. One whose name cannot be read is taken for the expected tool's. */
  neverStarted(name: string | undefined, violations: string): void {
    const meant = name ?? this.wanted.calls[this.calls.length]?.name ?? '?'
    this.calls.push({ ended: { name: meant, arguments: {}, violations } })
  }

  private indexOf(exec: Execution): number {
    return this.calls.findIndex((call) => call.exec?.callId === exec.callId)
  }

  private missAmong(count: number): Miss | undefined {
    for (const [index, { exec, ended }] of this.calls.slice(0, count).entries()) {
      const miss = judge(this.wanted.calls[index], ended ?? seenIn(exec as Execution), index)
      if (miss) return miss
    }
    return undefined
  }
}

/** The model's own calls are made directly or through a mode's tools. The rest are made by bodies and hooks. */
const isModelsOwn = ({ parent }: Execution): boolean => !parent || (isModeTool(parent.tool) && isModelsOwn(parent))

/** A hook's rewrite is no work of the model's. */
const seenIn = ({ name, input, trace }: Execution): SeenCall => ({
  name,
  arguments: trace?.notes.find(({ change }) => change)?.change?.before ?? input,
})

import { randomUUID } from 'node:crypto'
import type {
  CallCard,
  CallingAgent,
  CheckedArguments,
  JsonObject,
  Progress,
  ResultCard,
  Stage,
  ToolDefinition,
  ToolError,
  ToolResult,
} from '@x/dsh-tools'
import { cloneJson, isRecord } from '@x/dsh-tools/internal'
import type { Caller, CallInput, Execution } from './execution.ts'
import { Lifetime } from './lifetime.ts'
import type { Pipeline } from './pipeline.ts'
import type { Registration } from './registry.ts'
import type { Scope } from './scope.ts'
import type { Trace } from './trace.ts'

/** All the state of one call. Whatever is costly is made when something first reads it. */
export class Call extends Lifetime implements Execution {
  declare readonly parent: Call | undefined
  readonly name: string
  readonly agent: CallingAgent | undefined
  readonly caller: Caller
  readonly cwd: string
  readonly conversation: object | undefined
  readonly approve: CallInput['approve']
  depth: number
  /** Whether any hook, guard or observer was there when the call began. */
  isWatched = false
  stage: Stage = 'validate'
  trace: Trace | undefined = undefined
  registration: Registration | undefined = undefined
  /** The arguments once validated. Only the body gets these objects; everyone else gets `arguments`. */
  checked: CheckedArguments | undefined = undefined
  /** Arguments that a hook assigned, until they are validated. */
  rewrite: { arguments: unknown } | undefined = undefined
  /** A signal that a `tools/execute` hook assigned. */
  hookSignal: AbortSignal | undefined = undefined
  hasStarted = false
  isRedacted = false
  /** What hooks asked to tell the model about this call's nested calls. */
  nestedContexts: ToolResult['additionalContexts'] = undefined
  private frozenArguments: JsonObject | undefined = undefined
  private id: string | undefined
  private symbol: symbol | undefined = undefined

  /** `origin` is the call whose body made this one. If it has ended by itself, it lends its identity but not its life. */
  constructor(
    readonly pipeline: Pipeline,
    readonly input: CallInput,
    readonly scope: Scope,
    origin: Call | undefined,
    readonly resolve: (result: ToolResult) => void,
  ) {
    super(origin?.isOver && !origin.interruption ? undefined : origin, input.signal)
    this.name = input.name
    this.id = input.callId
    this.agent = input.agent ?? origin?.agent
    this.caller = input.caller ?? (input.agent ? 'model' : (origin?.caller ?? 'person'))
    this.cwd = input.cwd ?? input.agent?.cwd ?? origin?.cwd ?? pipeline.settings.cwd
    this.conversation = input.conversation ?? input.agent ?? origin?.conversation
    this.approve = input.approve ?? origin?.approve
    this.depth = this.parent ? this.parent.depth + 1 : 0
  }

  get tool(): ToolDefinition | undefined {
    return this.registration?.tool
  }

  get callId(): string {
    this.id ??= `call_${randomUUID()}`
    return this.id
  }

  get rootCallId(): string {
    return this.parent?.rootCallId ?? this.callId
  }

  get token(): symbol {
    this.symbol ??= Symbol(this.name)
    return this.symbol
  }

  get signal(): AbortSignal {
    return this.hookSignal ?? this.ownSignal
  }

  set signal(signal: AbortSignal) {
    this.hookSignal = signal === this.ownSignal ? undefined : AbortSignal.any([this.ownSignal, signal])
  }

  get arguments(): JsonObject {
    if (this.rewrite) return this.rewrite.arguments as JsonObject
    if (!this.checked) return this.unchecked()
    this.frozenArguments ??= cloneJson(this.checked.args, true)
    return this.frozenArguments
  }

  set arguments(replacement: JsonObject) {
    if (this.stage !== 'pre-execute') throw new TypeError('exec.arguments can only be assigned in tools/pre-execute.')
    this.rewrite = { arguments: replacement }
  }

  accept(checked: CheckedArguments): void {
    this.checked = checked
    this.rewrite = this.frozenArguments = undefined
  }

  enter(stage: Stage): void {
    this.stage = stage
    this.trace?.enter(stage)
  }

  progress(given: string | Progress): void {
    if (this.isOver) return
    const update = typeof given === 'string' ? { message: given } : given
    this.pipeline.hooks.attempt(() => this.input.onProgress?.(update))
    this.pipeline.hooks.notify('tools/progress', this.scope, this, update)
  }

  callCard(): CallCard | undefined {
    return this.card((tool, args) => tool.presentCall?.(args))
  }

  resultCard(result: ToolResult): ResultCard | undefined {
    if (!result.isError && result.jobId) return undefined
    return this.card((tool, args) => tool.presentResult?.(args, cloneJson(result)))
  }

  private card<Card>(present: (tool: ToolDefinition, args: unknown) => Card | undefined): Card | undefined {
    const { registration, checked } = this
    if (!registration || !checked) return undefined
    let card: Card | undefined
    this.pipeline.hooks.attempt(() => {
      const made = present(registration.tool, checked.input)
      card = made && JSON.parse(JSON.stringify(made))
    }, registration.owner)
    return card
  }

  get isBackground(): boolean {
    const { background } = this.tool ?? {}
    return typeof background === 'function'
      ? !!this.checked && background(this.checked.input, this)
      : background === true
  }

  protected get timeoutMs(): number {
    const { settings } = this.pipeline
    return this.tool?.timeoutMs ?? (this.tool?.background ? settings.jobTimeoutMs : settings.timeoutMs)
  }

  protected describe(code: 'TIMEOUT' | 'ABORTED'): string {
    const what = code === 'TIMEOUT' ? `timed out at its limit of ${this.timeoutMs} ms` : 'was cancelled'
    return `${this.name} ${what}${this.hasStarted ? '. It may have done part of its work.' : ' before it ran.'}`
  }

  protected onInterrupt(error: ToolError): void {
    this.pipeline.interrupt(this, error)
  }

  /** What observers get for a call that never passed validation: the nearest thing to an object. */
  private unchecked(): JsonObject {
    const given = this.input.arguments
    try {
      const text = typeof given === 'string' ? given : JSON.stringify(given)
      const parsed: unknown = text.length <= MAX_UNCHECKED_LENGTH && JSON.parse(text)
      return cloneJson(isRecord(parsed) ? (parsed as JsonObject) : {}, true)
    } catch {
      return Object.freeze({})
    }
  }
}

const MAX_UNCHECKED_LENGTH = 2 ** 20

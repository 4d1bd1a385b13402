import { randomUUID } from 'node:crypto'
import type {
  Ask,
  CallCard,
  CallingAgent,
  CheckedArguments,
  JsonObject,
  Progress,
  ResultCard,
  Stage,
  ToolDefinition,
  ToolResult,
  User,
} from '@x/dsh-tools'
import { messageOf } from '@x/dsh-tools'
import { atOnce, cloneJson, isRecord, jsonFormOf } from '@x/dsh-tools/internal'
import type { Settings } from './config.ts'
import type { Listener } from './cordis-internals.ts'
import type { Caller, CallInput, DeferredAsk, Execution, Grants, Origin, Traits } from './execution.ts'
import type { Hooks } from './hooks.ts'
import { Lifetime } from './lifetime.ts'
import type { GuardEntry, Registration } from './registry.ts'
import type { Scope } from './scope.ts'
import type { Place } from './sequence.ts'
import type { Trace } from './trace.ts'
import { fixedTraits } from './traits.ts'

const MAX_UNCHECKED_LENGTH = 2 ** 20
const NO_TRAITS = fixedTraits({})

/** Where a call is made from. */
export interface CallSite {
  scope: Scope
  /** What the call takes where it and its agent are silent. */
  inherited: Origin | undefined
  user: User | undefined
  /** The call whose cancellation is also this one's. */
  parent: Call | undefined
  depth: number
  place?: Place | undefined
}

/** All the state of one call. Whatever is costly is made when something first reads it. */
export class Call extends Lifetime implements Execution {
  declare readonly parent: Call | undefined
  readonly name: string
  readonly scope: Scope
  readonly depth: number
  readonly place: Place | undefined
  readonly agent: CallingAgent | undefined
  readonly user: User | undefined
  readonly caller: Caller
  readonly cwd: string
  readonly roots: readonly string[] | undefined
  readonly grants: Grants | undefined
  readonly approve: CallInput['approve']

  stage: Stage = 'validate'
  trace: Trace | undefined = undefined
  registration: Registration | undefined = undefined
  /** A job's provider may give a body in place of the tool's own. */
  execute: ToolDefinition['execute'] | undefined = undefined
  traits: Traits = NO_TRAITS
  /** The arguments once validated. Only the body gets these objects; everyone else gets a frozen copy. */
  checked: CheckedArguments | undefined = undefined
  /** The caller's text gives the same arguments again, so no copy need be kept from a body that changes its own. */
  canReadAgain = false
  /** Whether `arguments` has moved on from the input to what the body gets. */
  isParsed = false
  /** Arguments that a hook assigned, until they are validated. */
  rewrite: { arguments: unknown } | undefined = undefined
  /** A hook's request for approval. */
  hookAsk: (Ask & { plugin?: string | undefined }) | undefined = undefined
  /** Guards that have passed these very arguments, with no wait for a person since. */
  passedGuards: readonly GuardEntry[] | undefined = undefined
  deferredAsk: DeferredAsk | undefined = undefined
  /** A signal that a `tools/execute` hook assigned. */
  hookSignal: AbortSignal | undefined = undefined
  body: 'not started' | 'running' | 'ended' = 'not started'
  /** Cards that were made elsewhere, in place of the tool's own. */
  givenCallCard: CallCard | undefined = undefined
  givenResultCard: ResultCard | undefined = undefined
  /** Messages for the model, from this call's hooks and from its nested calls. */
  contexts: NonNullable<ToolResult['additionalContexts']> | undefined = undefined
  /** The post-execute hooks that have added to the results of its nested calls. */
  nestedEditors: Set<Listener> | undefined = undefined
  isForwarded = false
  private frozenInput: JsonObject | undefined = undefined
  private frozenParsed: JsonObject | undefined = undefined
  private seal: { result: ToolResult; copy: ToolResult } | undefined = undefined
  private id: string | undefined
  private symbol: symbol | undefined = undefined

  constructor(
    readonly given: CallInput,
    { scope, inherited, user, parent, depth, place }: CallSite,
    private readonly hooks: Hooks,
    settings: Settings,
  ) {
    super(parent, given.signal)
    const { agent } = given
    this.name = given.name
    this.id = given.callId
    this.scope = scope
    this.depth = depth
    this.place = place
    this.agent = agent ?? inherited?.agent
    this.user = given.user ?? user
    this.caller = given.caller ?? (agent ? 'model' : (inherited?.caller ?? 'person'))
    this.cwd = given.cwd ?? agent?.cwd ?? inherited?.cwd ?? settings.cwd
    this.roots = given.roots ?? agent?.roots ?? inherited?.roots
    this.grants = given.grants ?? (agent ? agent.grants : inherited?.grants)
    this.approve = given.approve ?? inherited?.approve
  }

  get tool(): ToolDefinition | undefined {
    return this.registration?.tool
  }

  get incoming(): CallInput['incoming'] {
    return this.given.incoming
  }

  get isDryRun(): boolean {
    return this.scope.eval === 'dry'
  }

  get isFenced(): boolean {
    return this.caller !== 'person' || this.user !== undefined || this.roots !== undefined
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

  get input(): JsonObject {
    if (!this.checked) return unchecked(this.given.arguments)
    if (!this.frozenInput) {
      const isRebuilt = this.canReadAgain && this.body !== 'not started'
      const checked = isRebuilt ? this.registration?.input.check(this.given.arguments) : this.checked
      this.frozenInput = cloneJson((checked as CheckedArguments).args, true)
    }
    return this.frozenInput
  }

  get arguments(): JsonObject {
    const { rewrite, checked } = this
    if (rewrite) return rewrite.arguments as JsonObject
    if (!checked || !this.isParsed || checked.input === checked.args) return this.input
    this.frozenParsed ??= cloneJson(jsonFormOf(checked.input, checked.args), true)
    return this.frozenParsed
  }

  set arguments(replacement: JsonObject) {
    if (this.stage !== 'pre-execute' || this.isParsed)
      throw new TypeError('exec.arguments can only be assigned in tools/pre-execute.')
    this.rewrite = { arguments: replacement }
  }

  accept(checked: CheckedArguments): void {
    this.checked = checked
    this.canReadAgain = false
    this.rewrite = this.frozenInput = this.frozenParsed = undefined
  }

  enter(stage: Stage): void {
    this.stage = stage
    this.trace?.enter(stage)
  }

  listeners(event: string): readonly Listener[] {
    return this.hooks.listeners(event, this.scope)
  }

  /** A frozen copy of a result, to show to plugins. One copy serves them all for as long as it is the result. */
  sealed(result: ToolResult): ToolResult {
    if (this.seal?.result !== result) this.seal = { result, copy: cloneJson(result, true) }
    return this.seal.copy
  }

  /** The result behind a copy, or else a copy that the caller may change. */
  unsealed(copy: ToolResult): ToolResult {
    return this.seal?.copy === copy ? this.seal.result : cloneJson(copy)
  }

  /** Drops what an earlier result left beside itself, which may hold what a plugin has now hidden. */
  forgetResult(): void {
    this.givenResultCard = undefined
    this.trace?.forgetError()
  }

  addContexts(contexts: ToolResult['additionalContexts']): void {
    if (contexts?.length) this.contexts = [...new Set([...(this.contexts ?? []), ...contexts])]
  }

  progress(given: string | Progress): void {
    if (this.isOver) return
    const update = typeof given === 'string' ? { message: given } : given
    this.hooks.attempt(() => this.given.onProgress?.(update))
    this.hooks.notify('tools/progress', this.scope, this, update)
  }

  callCard(): CallCard | undefined {
    return this.givenCallCard ?? this.card('presentCall', (tool, args) => tool.presentCall?.(args))
  }

  resultCard(result: ToolResult): ResultCard | undefined {
    if (!result.isError && (result.jobId || result.isValueWithheld)) return undefined
    return (
      this.givenResultCard ?? this.card('presentResult', (tool, args) => tool.presentResult?.(args, cloneJson(result)))
    )
  }

  private card<Card>(
    presenter: keyof Trace['cardErrors'],
    present: (tool: ToolDefinition, args: unknown) => Card | undefined,
  ): Card | undefined {
    const { registration, checked } = this
    if (!registration || !checked) return undefined
    try {
      const made = atOnce(present(registration.tool, checked.input))
      return made && JSON.parse(JSON.stringify(made))
    } catch (error) {
      // Several observers ask for one call's card.
      if (this.trace?.cardErrors[presenter] === undefined) registration.owner.logger.error(error)
      if (this.trace) this.trace.cardErrors[presenter] = messageOf(error)
      return undefined
    }
  }

  protected describe(code: 'TIMEOUT' | 'ABORTED'): string {
    const what = code === 'TIMEOUT' ? `timed out at its limit of ${this.timeoutMs} ms` : 'was cancelled'
    if (this.body === 'ended') return `It ${what}.`
    return `${this.name} ${what}${this.body === 'running' ? '. It may have done part of its work.' : ' before it ran.'}`
  }
}

/** What observers get for a call that never passed validation: the nearest thing to an object. */
function unchecked(given: unknown): JsonObject {
  try {
    const text = typeof given === 'string' ? given : JSON.stringify(given)
    const parsed: unknown = text.length <= MAX_UNCHECKED_LENGTH && JSON.parse(text)
    return cloneJson(isRecord(parsed) ? (parsed as JsonObject) : {}, true)
  } catch {
    return Object.freeze({})
  }
}

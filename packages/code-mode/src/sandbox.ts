import type { QuickJSContext, QuickJSHandle } from 'quickjs-emscripten-core'
import type { Limits } from './config.ts'
import { GUEST } from './guest.ts'
import type { Ending, FromWorker, LooseEnds, ProgramFailure } from './protocol.ts'
import { failureFrom, PROGRAM_FILE, type Thrown, toScript } from './source.ts'

/** What the shortest log line counts as, so that a flood of empty ones ends too. */
const MIN_LINE_CHARS = 20
const MAX_TIMERS = 10_000
const LONGEST_TIMER = 2 ** 31 - 1

export interface Outside {
  post(message: FromWorker): void
  end(ending: Omit<Ending, 'kind'>): void
  /** Ends the thread on the spot, which no `catch` in the program can prevent. */
  halt(failure: ProgramFailure): never
}

/** One program's run, on the worker's side. The functions made here are all that the program can reach. */
export class Sandbox {
  private readonly guest: Record<'start' | 'wake' | 'answer', QuickJSHandle>
  private readonly timers = new Map<number, NodeJS.Timeout>()
  private toolNames = '[]'
  private calls = 0
  private answers = 0
  private outputChars = 0
  private ending: Omit<Ending, 'kind'> | undefined

  constructor(
    private readonly vm: QuickJSContext,
    private readonly limits: Limits,
    private readonly outside: Outside,
  ) {
    const text = (handle: QuickJSHandle): string => vm.getString(handle)
    const bridge: ((first: QuickJSHandle, second: QuickJSHandle, third: QuickJSHandle) => unknown)[] = [
      () => vm.newString(this.toolNames),
      (id, name, json) => this.call(vm.getNumber(id), JSON.parse(text(name)), text(json)),
      (line) => this.log(JSON.parse(text(line))),
      (id, ms) => this.setTimer(vm.getNumber(id), vm.getNumber(ms)),
      (report, json) => this.finish(JSON.parse(text(report)), json && text(json)),
    ]
    const functions = bridge.map((work) => vm.newFunction('', work as () => undefined))
    const numbers = [limits.maxCalls, limits.maxConcurrentCalls].map((limit) => vm.newNumber(limit))
    const install = vm.evalCode(GUEST, 'sandbox', { type: 'global' }).unwrap()
    const guest = vm.callFunction(install, vm.undefined, ...numbers, ...functions).unwrap()
    const member = (name: string): QuickJSHandle => vm.getProp(guest, name)
    this.guest = { start: member('start'), wake: member('wake'), answer: member('answer') }
  }

  run(code: string, toolNames: string): void {
    this.toolNames = toolNames
    const program = this.compile(code)
    if (program) this.enter(this.guest.start, program)
    else this.leave()
  }

  answer(id: number, json: string, isError: boolean): void {
    const { vm } = this
    this.answers++
    this.enter(this.guest.answer, vm.newNumber(id), vm.newString(json), isError ? vm.true : vm.false)
  }

  private compile(code: string): QuickJSHandle | undefined {
    let script: string
    try {
      script = toScript(code)
    } catch (error) {
      return void this.finish({ thrown: { message: String(error), loc: (error as Thrown).loc } })
    }
    const program = this.vm.evalCode(script, PROGRAM_FILE, { type: 'global' })
    return program.error ? void this.failWith(program.error) : program.value
  }

  /** Calls into the guest, and lets the program run until it has to wait. */
  private enter(entry: QuickJSHandle, ...args: QuickJSHandle[]): void {
    const { vm } = this
    const entered = vm.callFunction(entry, vm.undefined, args)
    for (const arg of args) arg.dispose()
    if (!entered.error) entered.value.dispose()
    // One job at a time, since jobs that the program left behind must not run once it has ended.
    let error = entered.error
    while (!error && !this.ending && vm.runtime.hasPendingJob()) error = vm.runtime.executePendingJobs(1).error
    if (error) this.failWith(error)
    else if (this.calls === this.answers && !this.timers.size) {
      this.finish({ thrown: { message: 'It awaits a promise that nothing can settle: no call or timer is pending.' } })
    }
    this.leave()
  }

  /** The end is reported only with the program off the stack. Until then it could go on, in the next one's name. */
  private leave(): void {
    if (!this.ending) return
    for (const timer of this.timers.values()) clearTimeout(timer)
    this.outside.end(this.ending)
  }

  private call(id: number, name: string, json: string): void {
    const { maxCalls } = this.limits
    if (Math.max(++this.calls, id) > maxCalls) this.exceed(`It went past the limit of ${maxCalls} tool calls.`)
    this.outside.post({ kind: 'call', id, name, json })
  }

  private log(text: string): void {
    this.countOutput(Math.max(text.length, MIN_LINE_CHARS))
    this.outside.post({ kind: 'log', text })
  }

  /** A negative `ms` clears the timer. */
  private setTimer(id: number, ms: number): void {
    clearTimeout(this.timers.get(id))
    this.timers.delete(id)
    if (ms < 0) return
    if (this.timers.size >= MAX_TIMERS) this.exceed(`It went past the limit of ${MAX_TIMERS} pending timers.`)
    const wake = (): void => {
      this.timers.delete(id)
      this.enter(this.guest.wake, this.vm.newNumber(id))
    }
    this.timers.set(id, setTimeout(wake, Math.min(ms, LONGEST_TIMER)))
  }

  private countOutput(chars: number): void {
    const { maxOutputChars } = this.limits
    this.outputChars += chars
    if (this.outputChars <= maxOutputChars) return
    this.exceed(`Its logs and result went past the limit of ${maxOutputChars} characters. Return a summary.`)
  }

  private exceed(message: string): never {
    return this.outside.halt({ code: 'LIMIT', message })
  }

  private failWith(error: QuickJSHandle): void {
    const stack: unknown = this.vm.dump(this.vm.getProp(error, 'stack'))
    this.finish({ thrown: { message: this.vm.getString(error), stack } })
  }

  private finish({ thrown, abandoned, unheard }: LooseEnds & { thrown?: Thrown }, json?: string): void {
    if (this.ending) return
    this.countOutput(json?.length ?? 0)
    this.ending = { abandoned, unheard, ...(thrown ? { failure: failureFrom(thrown) } : { json }) }
  }
}

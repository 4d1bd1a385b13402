// Stage 4: the `tools/post-execute` hooks, which may edit or block the result.
import { isDeepStrictEqual } from 'node:util'
import { type Awaitable, ToolError, type ToolResult, textOf } from '@x/dsh-tools'
import type { Call } from '../call.ts'
import type { Listener } from '../cordis-internals.ts'
import type { PostDecision } from '../execution.ts'
import { pluginOf } from '../hooks.ts'
import { describeLoss, edited, keepsAll, noteOfRun, toContent } from '../results.ts'
import type { Runtime } from '../runtime.ts'
import { HookError, type Waterfall, waterfall } from '../waterfall.ts'

const ACCEPT: PostDecision = Object.freeze({ kind: 'accept' })

export function review(call: Call, { lostPolicy }: Runtime, result: ToolResult): Awaitable<ToolResult> {
  const loss = lostPolicy.find(call.scope, true)
  const listeners = call.listeners('tools/post-execute')
  const isUnreviewable = loss && call.body !== 'not started'
  if (!listeners.length && !isUnreviewable) return result
  call.enter('post-execute')
  if (isUnreviewable) throw new ToolError('DENIED', `The ${describeLoss(loss)}`, { plugin: pluginOf(loss.fiber) })
  const flow = new Review(call, result)
  return waterfall(flow, listeners).then(() => flow.result)
}

/** Decisions apply from the innermost hook outwards, and a block is final. */
class Review implements Waterfall<PostDecision> {
  readonly event = 'tools/post-execute'
  readonly code = 'DENIED'
  readonly awaitsInner = true
  private isBlocked = false
  /** The hooks that have read the result, and whether something has been hidden since they did. */
  private readers: Map<Listener, 'current' | 'stale'> | undefined

  constructor(
    private readonly exec: Call,
    public result: ToolResult,
  ) {}

  isAnswer(value: unknown): value is PostDecision {
    return /^(accept|block)$/.test((value as PostDecision).kind)
  }

  call(listener: Listener, next: () => Promise<PostDecision>): unknown {
    return listener.callback(this.exec, this.viewFor(listener), next)
  }

  last(): PostDecision {
    return ACCEPT
  }

  onAnswer(listener: Listener, decision: PostDecision, inner: PostDecision | undefined): PostDecision {
    if (decision === inner) return decision
    const { exec: call, result: before } = this
    const plugin = pluginOf(listener)
    const contexts = decision.additionalContexts?.filter((each) => !inner?.additionalContexts?.includes(each))
    const hasWords = decision.kind === 'block' || 'value' in decision || decision.content || contexts?.length
    const isStale = this.readers?.get(listener) === 'stale'
    if (isStale && hasWords && !this.isBlocked) {
      throw new Error(
        'it built on the result as it was before a later hook hid part of it. Read it after await next().',
      )
    }
    const after = this.isBlocked ? before : this.decide(decision, plugin)
    const hides =
      !(decision.kind === 'accept' && decision.keepValue && !('value' in decision)) && !onlyAdds(before, after)
    // A forwarded result has been through this hook once. It may still hide or block, but adds nothing twice.
    if (call.isForwarded && call.nestedEditors?.has(listener) && !hides && !this.isBlocked) return decision

    if (!isStale) call.addContexts(contexts?.map(({ content }) => ({ content: toContent(content) })))
    if (after !== before) call.trace?.note(this.isBlocked ? 'blocked the result' : 'replaced the result', plugin)
    if (call.parent && (after !== before || contexts?.length)) {
      call.parent.nestedEditors = (call.parent.nestedEditors ?? new Set()).add(listener)
    }
    if (hides) for (const reader of this.readers?.keys() ?? []) this.readers?.set(reader, 'stale')
    this.result = after
    return decision
  }

  /** An error often quotes what it is about, and the hooks that would have hidden that have not had their say. */
  onThrow({ ctx }: Listener, thrown: unknown): Error {
    ctx.logger.error(thrown)
    this.exec.forgetResult()
    return new Error('it threw an error, which is in the log.')
  }

  private decide(decision: PostDecision, plugin: string): ToolResult {
    const { exec: call, result } = this
    if (decision.kind === 'block') {
      this.isBlocked = true
      call.forgetResult()
      const content = [...toContent(decision.feedback), ...noteOfRun(call)]
      return {
        isError: true,
        content,
        error: { code: 'DENIED', message: textOf(content), stage: 'post-execute', plugin },
      }
    }
    // A value cannot turn a call that never ran into a success.
    const { value, ...contentOnly } = decision
    const edit = result.isError && call.body === 'not started' ? contentOnly : decision
    try {
      return edited(call, result, edit)
    } catch (cause) {
      throw cause instanceof ToolError ? new HookError(cause.code, cause.message, { plugin, cause }) : cause
    }
  }

  /** Always shows the present result, so that after `await next()` a hook builds on what the later ones made. */
  private viewFor(listener: Listener): ToolResult {
    const shown = (): ToolResult => this.exec.sealed(this.result)
    return new Proxy({} as ToolResult, {
      get: (_, key) => {
        if (key === 'value' || key === 'content' || key === 'error')
          this.readers = (this.readers ?? new Map()).set(listener, 'current')
        return typeof key === 'symbol' ? undefined : Reflect.get(shown(), key)
      },
      has: (_, key) => key in shown(),
      ownKeys: () => Reflect.ownKeys(shown()),
      getOwnPropertyDescriptor: (_, key) =>
        Object.hasOwn(this.result, key)
          ? { enumerable: true, configurable: true, value: Reflect.get(shown(), key) }
          : undefined,
      set() {
        throw new TypeError("a result is read-only. Return { kind: 'accept', value } or { kind: 'accept', content }.")
      },
    })
  }
}

function onlyAdds(before: ToolResult, after: ToolResult): boolean {
  const [was, is] = [before, after].map((result) => (result.isError ? undefined : result.value))
  const keepsValue = typeof was === 'string' && typeof is === 'string' ? is.includes(was) : isDeepStrictEqual(was, is)
  return keepsValue && keepsAll(before.content, after.content)
}

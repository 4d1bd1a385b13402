import { computed, effect, type ReadonlySignal, signal } from '@preact/signals'
import type { SessionSummary } from '@x/agent'
import type { CallSummary, Snapshot, State, ToolView } from '../../../src/protocol.ts'
import { api, toast } from './api.ts'
import { follow } from './feed.ts'

const state = signal<State | undefined>(undefined)

/** Nothing is drawn before this is true, so the topics below can always be read. */
export const isLoaded = computed(() => state.value !== undefined)

const topic = <T extends keyof State>(name: T): ReadonlySignal<State[T]> => computed(() => (state.value as State)[name])

export const host = topic('host')
export const model = topic('model')
export const approvals = topic('approvals')
export const jobs = topic('jobs')
export const chats = topic('sessions')
export const toolMode = computed(() => state.value?.tools.mode)

/** Outermost calls by id, oldest first. */
export const calls = signal<ReadonlyMap<string, CallSummary>>(new Map())

/** A list that is fetched again whenever its revision changes. */
function list<T>(path: string, revision: ReadonlySignal<unknown>): ReadonlySignal<T[] | undefined> {
  const items = signal<T[] | undefined>(undefined)
  let asked = 0
  let shown = 0
  effect(() => {
    if (!revision.value) return
    const turn = ++asked
    api<T[]>('GET', path).then(
      (fetched) => {
        if (turn > shown) [shown, items.value] = [turn, fetched]
      },
      (error) => {
        if (error.status) toast.value = error.message
      },
    )
  })
  return items
}

// `dsh run` adds sessions from another process, which this server does not hear of.
const visits = signal(0)
addEventListener('focus', () => visits.value++)

export const tools = list<ToolView>(
  '/tools',
  computed(() => state.value?.tools.revision),
)
export const sessions = list<SessionSummary>(
  '/sessions',
  computed(() => state.value && state.value.sessions.revision + visits.value),
)

export function followState(): void {
  follow<Snapshot>('/state', {
    snapshot(snapshot) {
      state.value = snapshot.state
      calls.value = new Map(snapshot.calls.map((call) => [call.id, call]))
    },
    change(change) {
      if (change.type === 'state') state.value = { ...(state.value as State), ...change.state }
      if (change.type !== 'calls') return
      const next = new Map(calls.value)
      for (const call of change.changed) next.set(call.id, call)
      for (const id of change.dropped) next.delete(id)
      calls.value = next
    },
  })
}

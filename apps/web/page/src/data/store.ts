import { computed, effect, type ReadonlySignal, signal } from '@preact/signals'
import type { SessionSummary } from '@x/agent'
import type { PluginStatus } from '@x/host'
import type { CallSummary, Snapshot, State, ToolView } from '../../../src/protocol.ts'
import { parseJson } from '../ui/json.ts'
import { type ApiError, api, latestOnly, toast } from './api.ts'
import { follow } from './feed.ts'
import { runAs } from './run-as.ts'

const state = signal<State | undefined>(undefined)

/** Nothing is drawn before this is true, so the topics below can always be read. */
export const isLoaded = computed(() => state.value !== undefined)

const topic = <T extends keyof State>(name: T): ReadonlySignal<State[T]> => computed(() => (state.value as State)[name])

export const host = topic('host')
export const isBuiltIn = ({ name, file }: PluginStatus): boolean => !file && name.startsWith('@x/')
export const model = topic('model')
export const approvals = topic('approvals')
export const jobs = topic('jobs')
export const chats = topic('sessions')
export const formatExamples = computed(() => state.value?.tools.formatExamples ?? {})
export const toolMode = computed(() => state.value?.tools.mode)

export const runAsText = computed(() => runAs.value ?? state.value?.defaultUserId ?? '')
/** Nothing for no user, and for JSON without an id, which the server refuses. */
export const runAsId = computed(() => {
  const text = runAsText.value
  const id = /^[{[]/.test(text) ? (parseJson(text) as { id?: unknown } | undefined)?.id : text
  return typeof id === 'string' && id ? id : undefined
})

/** Outermost calls by id, oldest first. */
export const calls = signal<ReadonlyMap<string, CallSummary>>(new Map())

/** A lost connection has a banner of its own. */
function report(error: ApiError): void {
  if (error.status) toast.value = error
}

/** A list that is fetched again whenever its revision or the user changes. */
function list<T>(path: string, revision: ReadonlySignal<unknown>): ReadonlySignal<T[] | undefined> {
  const items = signal<T[] | undefined>(undefined)
  const enqueue = latestOnly()
  const load = async (): Promise<void> => {
    items.value = await api<T[]>('GET', path)
  }
  effect(() => {
    void runAsText.value
    if (revision.value) enqueue(() => load().catch(report))
  })
  return items
}

/** A list may have failed to load while the connection was lost. */
const snapshots = signal(0)
// `dsh run` adds sessions from another process, which this server does not hear of.
const visits = signal(0)
addEventListener('focus', () => visits.value++)

export const tools = list<ToolView>(
  '/tools?brief',
  computed(() => state.value && state.value.tools.revision + snapshots.value),
)
export const sessions = list<SessionSummary>(
  '/sessions',
  computed(() => state.value && state.value.sessions.revision + (snapshots.value + visits.value)),
)

export function followState(): void {
  follow<Snapshot>('/state', {
    snapshot(snapshot) {
      snapshots.value++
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
    error: report,
  })
}

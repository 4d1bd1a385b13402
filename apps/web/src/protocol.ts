// What the server and the page say to each other.
import type { SettingsView } from '@x/adapter-deepseek'
import type { AgentEvent, SessionRecord, SessionSummary } from '@x/agent'
import type {
  Ask,
  CallCard,
  ContentBlock,
  Failure,
  Progress,
  ResultCard,
  ToolDefinition,
  ToolSchema,
} from '@x/dsh-tools'
import type { PluginStatus } from '@x/host'
import type { Job } from '@x/jobs'
import type { Usage } from '@x/llm'
import type { Caller, ToolMode, Trace, TraceNote } from '@x/tool-service'

export type Trait = 'needsApproval' | 'background' | 'readOnly' | 'idempotent' | 'isConcurrencySafe' | 'agentOnly'

export interface ToolView extends ToolSchema {
  title?: string
  examples?: ToolDefinition['examples']
  plugin: string
  /** The plugin whose tool of the same name it takes the place of. */
  replaces?: string
  /** Roughly what it adds to every request. */
  tokens: number
  traits: Trait[]
  /** Changes when the tool's plugin is reloaded. */
  revision: string
}

/** The start of a text, and the length of all of it. */
export interface Excerpt {
  text: string
  length: number
}

export interface CallSummary {
  id: string
  /** The outermost call around it, or its own id. */
  rootId: string
  name: string
  callId: string
  caller: Caller
  session?: string
  userId?: string
  /** The start of its arguments. */
  gist: string
  startedAt: number
  /** Absent while it runs. */
  ms?: number
  errorCode?: string
  cardErrors?: Trace['cardErrors']
  progress?: Progress
  jobId?: string
  /** How many calls it has made. */
  nested: number
  /** Counts changes to the call and to those within it. */
  revision: number
}

/** What is wrong with one argument. */
export interface Violation {
  path: (string | number)[]
  message: string
}

export interface CallOutcome {
  value?: { text: string; isCut: boolean; isJson: boolean; canDownload: boolean }
  /** The text that a model would read. */
  content: Excerpt
  images: ContentBlock[]
  error?: Failure
  violations?: Violation[]
  card?: ResultCard
}

export interface NoteView extends Omit<TraceNote, 'change'> {
  /** For a rewrite, the arguments that differ, as JSON text. */
  changes?: { name: string; before?: string; after?: string }[]
}

export interface Story extends Pick<Trace, 'stages' | 'logs' | 'omitted' | 'causes' | 'hasRun'> {
  notes: NoteView[]
  stack?: string
}

export interface CallDetail extends CallSummary, Story {
  /** JSON text, as the caller gave it. */
  given: string
  /** JSON text, where defaults, repairs or hooks changed it. */
  ran?: string
  card?: CallCard
  outcome?: CallOutcome
  children: CallSummary[]
  canCancel: boolean
}

export interface ApprovalView {
  id: string
  toolName: string
  reason?: string
  translations?: Ask['translations']
  arguments: unknown
  card?: CallCard
  canRemember: boolean
  session?: string
  userId?: string
  /** The outermost call, while it is kept. */
  call?: string
  /** That call's id in its session. */
  callId?: string
  /** Present for an ask that is stored with its session. */
  expiresAt?: number
}

export interface JobView
  extends Pick<Job, 'id' | 'name' | 'owner' | 'userId' | 'status' | 'progress' | 'startedAt' | 'endedAt'> {
  error?: string
}

export interface ModelView {
  ready: boolean
  name?: string
  advice?: string
  /** Absent where the adapter does not say. */
  takesImages?: boolean
  /** Absent where the plugin that has settings is not loaded. */
  settings?: SettingsView
}

export interface State {
  /** The page fetches these lists again when their revision changes. */
  tools: { revision: string; mode?: ToolMode; formatExamples: Partial<Record<string, string>> }
  sessions: { revision: string; available: boolean; running: string[] }
  host: { plugins: PluginStatus[]; configProblem?: string }
  model: ModelView
  approvals: ApprovalView[]
  jobs: JobView[]
  defaultUserId?: string
}

/** The part of an answer that is not yet a record. */
export interface Draft {
  text: string
  reasoning: string
  /** It is meant to replace the last answer, which is hidden meanwhile. */
  isReplacing?: boolean
  notice?: Extract<AgentEvent, { type: 'retry' | 'notice' }>
}

export interface SessionPage {
  summary: SessionSummary
  records: SessionRecord[]
  hasEarlier: boolean
  /** Of the whole session. */
  usage: Usage
  draft?: Draft
  /** Another process, such as `dsh run`, is in the middle of a turn. */
  isElsewhere: boolean
}

export interface Message {
  text: string
  images: ContentBlock[]
}

export interface Sent {
  /** Absent where a command in a new chat has stored nothing. */
  id?: string
  /** What a `/command` answered. It is for the person alone, and is not stored. */
  reply?: string
}

export type Change =
  | { type: 'state'; state: Partial<State> }
  | { type: 'calls'; changed: CallSummary[]; dropped: string[] }
  /** A saved version of a plugin has loaded. */
  | { type: 'reloaded'; plugin: string }
  | { type: 'agent'; session: string; event: AgentEvent }

/** Changes are numbered. A snapshot has the number of the last change that it includes. */
export type Numbered<T> = T & { cursor: number }

export interface Snapshot {
  state: State
  calls: CallSummary[]
}

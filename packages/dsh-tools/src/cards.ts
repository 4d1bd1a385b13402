import type { ContentBlock } from './content.ts'

export interface FileDiff {
  path: string
  /** `null` for a new file. */
  oldText: string | null
  newText: string
}

interface FileLocation {
  path: string
  line?: number
}

/** How an interface shows a call that is about to run. */
export type CallCard = { title: string } & (
  | {
      card: 'generic'
      kind?: 'read' | 'edit' | 'delete' | 'move' | 'search' | 'execute' | 'fetch' | 'other'
      rawInput?: unknown
      content?: readonly ContentBlock[]
      locations?: FileLocation[]
    }
  | { card: 'terminal'; description?: string; cwd?: string }
  | { card: 'diff'; diffs: FileDiff[]; locations?: FileLocation[] }
  | { card: 'code'; code: string; language?: string }
)

/** How an interface shows a result. A card that it does not know falls back to the result's content. */
export type ResultCard = { title?: string } & (
  | { card: 'generic'; content?: readonly ContentBlock[] }
  | { card: 'terminal'; output?: string; exitCode?: number; signal?: string }
  | { card: 'diff'; diffs: FileDiff[] }
  /** A page in a sandboxed frame: no script runs, and only `data:` images load. */
  | { card: 'html'; html: string; width?: number }
)

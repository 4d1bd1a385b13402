import type { Context } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import { FileSessions } from './files/store.ts'
import { MemorySessions } from './memory.ts'

export interface FileSessionsConfig {
  /** Default: `sessions` in the data folder. */
  dir?: string
}

/** Provides `ctx.sessions` from a folder. */
export const fileSessions = {
  name: 'sessions',
  Config: Schema.object({ dir: Schema.string() }) as Schema<FileSessionsConfig>,
  apply: (ctx: Context, { dir }: FileSessionsConfig = {}): void => void ctx.provide('sessions', new FileSessions(dir)),
}

/** Provides `ctx.sessions` from memory. */
export const memorySessions = {
  name: 'memory-sessions',
  apply: (ctx: Context): void => void ctx.provide('sessions', new MemorySessions()),
}

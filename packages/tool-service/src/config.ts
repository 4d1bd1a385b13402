import Schema from '@deepseek-ai/schemastery'

export type ToolMode = 'native' | 'code' | 'both' | 'search'

export interface Limits {
  /** For one call. Waiting for a person does not count. */
  timeoutMs: number
  /** Takes the place of `timeoutMs` for a `background` tool. */
  jobTimeoutMs: number
  maxCallDepth: number
  maxArgumentBytes: number
  maxArgumentDepth: number
}

export interface ToolsConfig extends Partial<Limits> {
  /** How tools are offered to a model. All but `native` need their plugin. */
  mode?: ToolMode
  /** Whether arguments that fail validation may get a lossless repair. */
  repair?: boolean
  /** Where relative paths start. Default: the working folder. */
  cwd?: string
}

export type Settings = Required<ToolsConfig>

export const Config: Schema<ToolsConfig> = Schema.object({
  mode: Schema.union(['native', 'code', 'both', 'search'] as const).default('native'),
  repair: Schema.boolean().default(true),
  cwd: Schema.string(),
  timeoutMs: Schema.number().min(1).default(120_000),
  jobTimeoutMs: Schema.number().min(1).default(3_600_000),
  maxCallDepth: Schema.natural().default(16),
  maxArgumentBytes: Schema.natural().default(16 * 2 ** 20),
  maxArgumentDepth: Schema.natural().min(1).max(1000).default(128),
})

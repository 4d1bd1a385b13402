import Schema from '@deepseek-ai/schemastery'
import type { User } from '@x/dsh-tools'

export interface QueueConfig {
  /** `redis://` or `rediss://`, with the user, password and database if there are any. */
  redis: string
  role: 'host' | 'worker'
  /** What a worker offers. On a host, the only tools to take from workers; default: all. */
  tools?: string[]
  /** How many calls of each tool a worker runs at once. */
  concurrency?: number
  /** Keeps apart deployments that share a Redis. */
  prefix?: string
  /** How long Redis, or a tool's last worker, may be away before calls fail. */
  graceMs?: number
  /** On a host: whose lists show a tool that has `visibleTo` on its worker. The worker still judges each call. */
  visibleTo?(user: User | undefined, tool: string): boolean
}

export type Settings = Required<Omit<QueueConfig, 'visibleTo'>> & QueueConfig

export const Config: Schema<QueueConfig> = Schema.object({
  redis: Schema.string().role('secret').required(),
  role: Schema.union(['host', 'worker'] as const).required(),
  tools: Schema.array(Schema.string()).default([]),
  concurrency: Schema.natural().min(1).default(8),
  prefix: Schema.string()
    .pattern(/^[\w.-]+$/)
    .default('dsh'),
  graceMs: Schema.natural().min(200).max(3_600_000).default(5000),
  visibleTo: Schema.function(),
})

/** What the schema cannot check, or could not refuse without quoting the password. */
export function checkSettings({ redis, role, tools }: Settings): void {
  const url = URL.canParse(redis) ? new URL(redis) : undefined
  // A raw "#", "?" or "/" in a password would make part of it the address, which errors name.
  if (
    !url?.hostname ||
    !/^rediss?:$/.test(url.protocol) ||
    !/^(\/\d*)?$/.test(url.pathname) ||
    url.hash ||
    url.search
  ) {
    throw new Error('config.redis must be like redis://user:password@host:6379/0, with the password percent-encoded.')
  }
  if (role === 'worker' && !tools.length)
    throw new Error('A worker needs config.tools: the names of the tools to offer.')
}

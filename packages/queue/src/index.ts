export type { QueueConfig } from './config.ts'
export { queue, queue as default } from './plugin.ts'

export { type AuditConfig, apply, Config, default, inject, name } from './plugin.ts'
export { readAuditLog } from './read-log.ts'
export type { AuditRecord } from './record.ts'

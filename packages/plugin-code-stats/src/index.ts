export { codeStats } from './code-stats.ts'
export { apply, default, inject, name } from './plugin.ts'

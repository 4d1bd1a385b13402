export { currentTime } from './current-time.ts'
export { apply, default, inject, name } from './plugin.ts'

export { fileCount } from './file-count.ts'
export { apply, default, inject, name } from './plugin.ts'

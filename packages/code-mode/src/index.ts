export type { CodeModeConfig } from './config.ts'
export { declarationsOf } from './declarations.ts'
export { CodeMode, CodeMode as default } from './plugin.ts'
export type { ProgramOutput } from './program.ts'

// For this project's own packages. Anything here may change in any release.
export { unlessAborted } from './abort.ts'
export { Hooks } from './hooks.ts'
export { appliesIn, scopeOf } from './scope.ts'
export { missingServices, toPlugin } from './to-plugin.ts'

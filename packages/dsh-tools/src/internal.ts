// For this project's own packages. Anything here may change in any release.
export { isTool, toDefinition } from './define.ts'
export { cloneJson, formatPath, isRecord, isThenable } from './json.ts'
export { isFinished } from './result.ts'
export { mapSubschemas, resolveRef } from './schema/json-schema.ts'
export { brokenDefaults } from './validation/defaults.ts'
export { OutputValidator } from './validation/output.ts'
export { copyParsed, jsonFormOf, withEarlierDefaults } from './validation/parsed.ts'

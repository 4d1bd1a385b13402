// Tools as model servers and MCP hosts take them. Arguments are still checked against the schema that the author wrote.

export { withoutInvalidHeaders } from './wire/headers.ts'
export { mendSchema, type WireProblem, wireProblems } from './wire/mend.ts'
export { mendName, realNames } from './wire/names.ts'
export { WIRE_TARGETS, type WireTarget } from './wire/rules.ts'
export { NotStrictError, strictSchema } from './wire/strict.ts'

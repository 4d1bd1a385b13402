import { type JsonSchema, mapSubschemas } from '../schema/json-schema.ts'
import { omit } from './edits.ts'
import { isPortableName } from './names.ts'
import { RULES, type Rule, type WireTarget } from './rules.ts'

type Path = readonly PropertyKey[]

export interface WireProblem extends Pick<Rule, 'targets' | 'reason' | 'remedy'> {
  rule: string
  /** From the root of the schema to the part at fault, such as `['properties', 'tags']`. */
  path: Path
}

const NAME_PROBLEM: WireProblem = {
  rule: 'tool-name',
  path: [],
  targets: ['deepseek', 'openai', 'anthropic', 'vscode'],
  reason: 'A name may have only letters, digits, `_` and `-`, and 64 of them.',
  remedy: 'It is sent under another name, and calls are mapped back.',
}

/**
 * A tool's schema in a form that all of `targets` take.
 *
 * @example mendSchema({ properties: { tags: { type: 'array' } } }, ['vscode'])
 */
export function mendSchema(schema: JsonSchema, targets: readonly WireTarget[]): JsonSchema {
  const rules = RULES.filter((rule) => rule.targets.some((target) => targets.includes(target)))
  return applyRules(omit(schema, ['$schema']), rules, [])
}

/** Who would refuse or misread a tool as it was written, where, and why. */
export function wireProblems({ name, parameters }: { name: string; parameters: JsonSchema }): WireProblem[] {
  const problems = isPortableName(name) ? [] : [NAME_PROBLEM]
  // One rule at a time, so that each path is one that the author wrote.
  for (const rule of RULES) {
    const { targets, reason, remedy } = rule
    applyRules(parameters, [rule], [], (path) => problems.push({ rule: rule.name, path, targets, reason, remedy }))
  }
  return problems
}

function applyRules(given: JsonSchema, rules: readonly Rule[], path: Path, onMend?: (path: Path) => void): JsonSchema {
  let schema = given
  for (const rule of rules) if (rule.scope === 'each' || !path.length) schema = rule.mend(schema)
  if (schema !== given) onMend?.(path)
  return mapSubschemas(schema, (child, steps) => applyRules(child, rules, [...path, ...steps], onMend))
}

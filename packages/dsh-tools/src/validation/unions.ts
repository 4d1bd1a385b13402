import type { ErrorObject } from 'ajv'
import type { RefError } from './bounds.ts'

type ErrorsOfBranch = (branch: unknown, value: unknown) => RefError[] | undefined

/**
 * Ajv's errors as a flat list, with each union's cut down to the branch that was plainly meant. The other
 * branches' errors would mislead a model, and would have repair alter values that the right branch accepts.
 */
export function narrowErrors(all: readonly RefError[], errorsOfBranch: ErrorsOfBranch): ErrorObject[] {
  const reversed: ErrorObject[] = []
  // Several branches may lead to the same errors at the same place, and listing them for each would be exponential.
  const visited = new Map<readonly RefError[], Set<string>>()

  const visit = (errors: readonly RefError[], base: string, isMeant: boolean): void => {
    const bases = visited.get(errors) ?? new Set<string>()
    if (bases.has(base)) return
    visited.set(errors, bases.add(base))
    // Ajv lists the errors of a union's branches just before the union's own.
    for (let index = errors.length - 1; index >= 0; index--) {
      const error = errors[index]
      if (!error) continue
      const instancePath = base + error.instancePath
      const branches = branchesOf(error, errorsOfBranch)
      const meant = branches && meantBranch(branches)
      if (meant) index -= branches.flat().length
      const inner = meant ?? error.nested
      if (inner) visit(inner, instancePath, isMeant || !!meant)
      else reversed.push({ ...error, instancePath, schemaPath: isMeant ? '' : error.schemaPath })
    }
  }
  visit(all, '', false)
  return reversed.reverse()
}

function branchesOf(error: RefError, errorsOfBranch: ErrorsOfBranch): RefError[][] | undefined {
  const { keyword, params, schema, data } = error
  if ((keyword !== 'anyOf' && keyword !== 'oneOf') || params.passingSchemas) return undefined
  const branches = (schema as unknown[]).map((branch) => errorsOfBranch(branch, data))
  return branches.every((errors) => errors !== undefined) ? branches : undefined
}

/** The branch with the fewest errors, among those whose type and discriminator fit. */
function meantBranch(branches: RefError[][]): RefError[] | undefined {
  const [best, second] = branches
    .map((errors) => ({ errors, own: ownErrors(errors) }))
    .filter(({ own }) => !own.some(rulesOut))
    .sort((a, b) => a.own.length - b.own.length)
  return best?.own.length && best.own.length !== second?.own.length ? best.errors : undefined
}

/** A branch's errors, with those behind a reference to the same value put in its place. */
const ownErrors = (errors: readonly RefError[]): RefError[] => [
  ...new Set(errors.flatMap((error) => (error.nested && !error.instancePath ? ownErrors(error.nested) : error))),
]

function rulesOut({ nested, ...error }: RefError): boolean {
  const { keyword, params } = nested?.find(({ instancePath }) => !instancePath) ?? error
  if (!error.instancePath) return /^(type|const|enum)$/.test(keyword)
  return error.instancePath.lastIndexOf('/') === 0 && (keyword === 'const' || params?.allowedValues?.length === 1)
}

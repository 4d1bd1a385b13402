import type { ErrorObject } from 'ajv'
import type { Validate } from './compile.ts'

/**
 * The last validation's errors, with each union's cut down to the branch that was plainly meant. The other
 * branches' errors would mislead a model, and would have repair alter values that the right branch accepts.
 */
export function errorsOf(validate: Validate): ErrorObject[] {
  return narrow(validate, validate.errors ?? [])
}

function narrow(validate: Validate, errors: readonly ErrorObject[]): ErrorObject[] {
  const reversed: ErrorObject[] = []
  // Ajv lists the errors of a union's branches just before the union's own.
  for (let index = errors.length - 1; index >= 0; index--) {
    const error = errors[index] as ErrorObject
    const branches = branchErrors(validate, error)
    const meant = branches && meantBranch(branches)
    if (!branches || !meant) reversed.push(error)
    else {
      index -= branches.flat().length
      for (const inner of narrow(validate, meant).reverse()) {
        reversed.push({ ...inner, schemaPath: '', instancePath: error.instancePath + inner.instancePath })
      }
    }
  }
  return reversed.reverse()
}

function branchErrors(
  { partFor }: Validate,
  { keyword, params, schema, data }: ErrorObject,
): ErrorObject[][] | undefined {
  if ((keyword !== 'anyOf' && keyword !== 'oneOf') || params.passingSchemas) return undefined
  const parts = (schema as unknown[]).map(partFor)
  return parts.includes(undefined) ? undefined : parts.map((part) => (part?.(data) ? [] : (part?.errors ?? [])))
}

/** The branch with the fewest errors, among those whose type and discriminator fit. */
function meantBranch(branches: ErrorObject[][]): ErrorObject[] | undefined {
  const rulesOut = ({ keyword, instancePath, params }: ErrorObject): boolean => {
    if (!instancePath) return /^(type|const|enum)$/.test(keyword)
    return instancePath.lastIndexOf('/') === 0 && (keyword === 'const' || params.allowedValues?.length === 1)
  }
  const [best, second] = branches.filter((errors) => !errors.some(rulesOut)).sort((a, b) => a.length - b.length)
  return best?.length && best.length !== second?.length ? best : undefined
}

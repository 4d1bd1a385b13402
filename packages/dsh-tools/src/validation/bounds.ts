// Ajv checks a recursive union's children once for each branch, and keeps every error of every attempt. That is
// exponential in time and memory, and it has no option against either, so the code that it generates is amended.
import type { ErrorObject, ValidateFunction } from 'ajv'

const MAX_ERRORS = 100_000

/** Stands for all the errors behind one `$ref`. Their paths start from its `instancePath`. */
export interface RefError extends ErrorObject {
  nested?: ErrorObject[]
}

type Place = Parameters<ValidateFunction>[1]
type Check = (data: unknown, place: Place) => boolean

/** Remembers, for one validation, what each referenced schema made of each value. */
export class RefMemory {
  private readonly verdicts = new Map<Check, Map<unknown, ErrorObject[] | null>>()
  private errorCount = 0

  /** `canReuse` is false for a schema whose verdict depends on how it was reached. */
  constructor(private readonly canReuse: boolean) {}

  forget(): void {
    this.verdicts.clear()
    this.errorCount = 0
  }

  /** Ajv's code leaves a check's errors on the function that is returned here. */
  wrap(check: Check): Check {
    const wrapped = (data: unknown, place: Place): boolean => {
      const known = this.verdicts.get(check) ?? new Map<unknown, ErrorObject[] | null>()
      this.verdicts.set(check, known)
      let nested = known.get(data)
      if (nested === undefined) {
        nested = check(data, { ...place, instancePath: '' } as Place) ? null : (wrapped.errors as ErrorObject[])
        this.errorCount += nested?.length ?? 0
        if (nested && this.errorCount > MAX_ERRORS) nested = nested.slice(0, 1)
        else if (this.canReuse) known.set(data, nested)
      }
      wrapped.errors = nested && [{ instancePath: place?.instancePath ?? '', nested } as RefError]
      return !nested
    }
    wrapped.errors = null as RefError[] | null
    return wrapped
  }
}

const STRING = /"(?:[^"\\]|\\.)*"/.source
/** Ajv copies a schema's `$id` into this comment, where a `*` and a `/` would end it, and the rest would be code. */
const ID_COMMENT = `/\\*# sourceURL=${STRING} \\*/`
const KEEP_ERRORS_OF_REF = /vErrors = vErrors === null \? ([\w.]+) : [^;]+;errors = [^;]+;/.source
/** Strings are matched too, so that a schema's own text is passed over. */
const AMENDED = new RegExp([ID_COMMENT, STRING, 'vErrors\\.push\\(', KEEP_ERRORS_OF_REF].join('|'), 'g')

/** Past the cap, errors are counted but not kept. With `isWrapped`, the function goes through `ajv.memory`. */
export function amend(source: string, isWrapped: boolean): string {
  const capped = source.replace(AMENDED, (found, errorsOfRef?: string) => {
    if (found.startsWith('"')) return found
    if (found.startsWith('/')) return ''
    const keep = `if(errors < ${MAX_ERRORS})(vErrors ??= []).push(`
    return errorsOfRef ? `${keep}...${errorsOfRef});errors += ${errorsOfRef}.length;` : keep
  })
  if (!isWrapped) return capped
  return capped.replace(/return function (\w+)(\(.*)$/s, 'const $1 = self.memory.wrap(function $2);return $1')
}

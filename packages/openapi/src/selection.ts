import { nearest } from '@x/dsh-tools'
import type { ApiConfig, Filter } from './config.ts'
import { METHODS, type Operation } from './document/operations.ts'

type Test = (operation: Operation) => boolean

const namesOf = ({ name, id }: Operation): string[] => (id === undefined ? [name] : [name, id])

const WORDS: Record<string, (operation: Operation) => string[]> = {
  names: namesOf,
  tags: ({ tags }) => tags,
  methods: ({ method }) => [method, method.toLowerCase()],
  any: (operation) => [...namesOf(operation), ...operation.tags, operation.method, operation.method.toLowerCase()],
}

/** The operations that `include` and `exclude` leave. */
export function select(operations: Operation[], { include, exclude }: ApiConfig): Operation[] {
  const wanted = testsOf('include', include, operations)
  const unwanted = testsOf('exclude', exclude, operations)
  return operations.filter((each) => wanted.every((test) => test(each)) && !unwanted.some((test) => test(each)))
}

/** The names of the operations that `trust` lists, by either of their names. */
export function trusted(operations: Operation[], { trust = false }: ApiConfig, warn: (text: string) => void): string[] {
  if (!Array.isArray(trust)) return trust ? operations.map(({ name }) => name) : []
  const known = operations.flatMap(namesOf)
  for (const word of trust) if (!known.includes(word)) warn(unmatched('trust', word, known))
  return operations.filter((each) => namesOf(each).some((name) => trust.includes(name))).map(({ name }) => name)
}

function testsOf(field: string, filter: Filter | undefined, operations: Operation[]): Test[] {
  return Object.entries(Array.isArray(filter) ? { any: filter } : (filter ?? {})).map(([kind, words]) => {
    const wordsOf = WORDS[kind] as (operation: Operation) => string[]
    const known = [...new Set(operations.flatMap(wordsOf))]
    const matched = new Set(
      words.flatMap((word) => {
        const pattern = new RegExp(`^${word.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*')}$`)
        const found = known.filter((each) => pattern.test(each))
        const isMethod = /^(any|methods)$/.test(kind) && METHODS.includes(word.toUpperCase())
        // A misspelt exclusion would leave in what was meant to be kept out.
        if (!found.length && !isMethod) throw new Error(unmatched(field, word, known))
        return isMethod ? [...found, word.toUpperCase()] : found
      }),
    )
    return (operation) => wordsOf(operation).some((word) => matched.has(word))
  })
}

function unmatched(field: string, word: string, known: string[]): string {
  const meant = nearest(word, known)
  return `"${field}" has "${word}", which matches no operation.${meant ? ` Did you mean "${meant}"?` : ''}`
}

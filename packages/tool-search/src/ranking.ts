import type { JsonSchema, ToolDefinition } from '@x/dsh-tools'
import { isRecord, mapSubschemas } from '@x/dsh-tools/internal'
import MiniSearch from 'minisearch'
import { relatedTo } from './glossary.ts'
import { termsOf } from './terms.ts'

const BOOST = { name: 3, description: 2, keywords: 1, details: 1 }
const RELATED_WEIGHT = 0.4
const MAX_QUERY_TERMS = 200
const MAX_INDEXES = 8

type Entry = Record<keyof typeof BOOST, string> & { id: number }

/** A BM25 index of one set of tools. */
export class ToolIndex {
  private readonly index = new MiniSearch<Entry>({
    fields: Object.keys(BOOST),
    tokenize: termsOf,
    processTerm: (term) => term,
  })

  constructor(readonly tools: readonly ToolDefinition[]) {
    this.index.addAll(tools.map(entryOf))
  }

  /** Best first. A tool asked for by its exact name always leads. */
  search(query: string): ToolDefinition[] {
    const asked = new Set([...new Set(termsOf(query))].slice(0, MAX_QUERY_TERMS))
    const terms = [...new Set([...asked, ...[...asked].flatMap(relatedTo)])]
    const matches = this.index.search(query, {
      tokenize: () => terms,
      boost: BOOST,
      boostTerm: (term) => (asked.has(term) ? 1 : RELATED_WEIGHT),
      prefix: (term) => asked.has(term) && (term.length >= 4 || /^\p{sc=Han}$/u.test(term)),
      fuzzy: (term) => (asked.has(term) && term.length >= 5 ? 1 : false),
    })
    // MiniSearch multiplies a score by the number of terms matched, which overrates long texts for a wordy query.
    const ranked = matches
      .map(({ id, score, queryTerms }) => ({ id, score: score / Math.sqrt(queryTerms.length) }))
      .sort((a, b) => b.score - a.score || a.id - b.id)
      .map(({ id }) => this.tools[id] as ToolDefinition)
    const named = this.tools.filter(({ name }) => name === query.trim())
    return [...new Set([...named, ...ranked])]
  }
}

function entryOf({ name, title = '', description, parameters }: ToolDefinition, id: number): Entry {
  const keywords: unknown[] = []
  const details: unknown[] = []
  const collect = (schema: JsonSchema): JsonSchema => {
    keywords.push(Object.keys(isRecord(schema.properties) ? schema.properties : {}), schema.enum, schema.const)
    details.push(schema.title, schema.description)
    return mapSubschemas(schema, collect)
  }
  collect(parameters)
  return { id, name: `${name} ${title}`, description, keywords: joined(keywords), details: joined(details) }
}

const joined = (values: unknown[]): string =>
  values
    .flat()
    .filter((value) => typeof value === 'string')
    .join(' ')

/** Each agent has a list of its own, but most hold the same tools, so they share an index. */
export class IndexCache {
  private recent: ToolIndex[] = []

  for(tools: readonly ToolDefinition[]): ToolIndex {
    const fits = (index: ToolIndex): boolean =>
      index.tools.length === tools.length && index.tools.every((tool, at) => tool === tools[at])
    const index = this.recent.find(fits) ?? new ToolIndex(tools)
    this.recent = [...new Set([index, ...this.recent])].slice(0, MAX_INDEXES)
    return index
  }
}

import type { JsonSchema, ToolDefinition } from '@x/dsh-tools'
import { isRecord, mapSubschemas } from '@x/dsh-tools/internal'
import MiniSearch from 'minisearch'
import { relatedTo } from './glossary.ts'
import { Likeness } from './likeness.ts'
import { termsOf } from './terms.ts'

const BOOST = { name: 3, description: 2, keywords: 1, details: 1 }
const RELATED_WEIGHT = 0.4
/** For a tool with examples, how much of its score is the query's likeness to them. The rest is BM25's. */
const LIKENESS_SHARE = 0.65
const MAX_QUERY_TERMS = 200
const MAX_INDEXES = 8

type Entry = Record<keyof typeof BOOST, string> & { id: number }

/** An index of one set of tools. */
export class ToolIndex {
  private readonly index = new MiniSearch<Entry>({
    fields: Object.keys(BOOST),
    tokenize: termsOf,
    processTerm: (term) => term,
  })
  private readonly likeness: Likeness
  private readonly headlines: string[][]

  constructor(readonly tools: readonly ToolDefinition[]) {
    const entries = tools.map(entryOf)
    this.index.addAll(entries)
    this.headlines = tools.map(headlineOf)
    this.likeness = new Likeness(entries.map((entry) => textsOf(entry, tools[entry.id]?.examples)))
  }

  /** Best first. A tool asked for by its exact name always leads. */
  search(query: string): ToolDefinition[] {
    const asked = new Set([...new Set(termsOf(query))].slice(0, MAX_QUERY_TERMS))
    const weights = new Map([...asked].flatMap(relatedTo).map((term) => [term, RELATED_WEIGHT]))
    for (const term of asked) weights.set(term, 1)
    const matches = this.index.search(query, {
      tokenize: () => [...weights.keys()],
      boost: BOOST,
      boostTerm: (term) => weights.get(term) as number,
      prefix: (term) => asked.has(term) && (term.length >= 4 || /^\p{sc=Han}$/u.test(term)),
      fuzzy: (term) => (asked.has(term) && term.length >= 5 ? 1 : false),
    })
    const matched = this.tools.map(() => 0)
    // MiniSearch multiplies a score by the number of terms matched, which overrates long texts for a wordy query.
    for (const { id, score, queryTerms } of matches)
      matched[id] = (score / Math.sqrt(queryTerms.length)) * (1 + sameness(asked, this.headlines[id] as string[]))
    const alike = outOfOne(this.likeness.scores(weights))
    const ranked = outOfOne(matched)
      .map((score, id) => {
        const share = this.tools[id]?.examples?.length ? LIKENESS_SHARE : 0
        return { id, score: (1 - share) * score + share * (alike[id] as number) }
      })
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .map(({ id }) => this.tools[id] as ToolDefinition)
    const named = this.tools.filter(({ name }) => name === query.trim())
    return [...new Set([...named, ...ranked])]
  }
}

/** The terms of a tool's title, or else of its first sentence. */
const headlineOf = ({ title, description }: ToolDefinition): string[] => [
  ...new Set(termsOf(title ?? description.split(/\.\s|[。\n]/, 1)[0] ?? '')),
]

/** From 0 to 1. BM25 alone puts "List review comments on a pull request" ahead of "List pull requests". */
function sameness(asked: ReadonlySet<string>, headline: readonly string[]): number {
  const shared = headline.filter((term) => asked.has(term)).length
  return shared && shared ** 2 / (asked.size * headline.length)
}

function outOfOne(scores: number[]): number[] {
  const best = scores.reduce((a, b) => Math.max(a, b), 0)
  return best ? scores.map((score) => score / best) : scores
}

const textsOf = ({ name, description, keywords }: Entry, examples: ToolDefinition['examples'] = []): string[] => [
  `${name} ${description} ${keywords}`,
  ...examples.map(({ ask }) => ask),
]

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

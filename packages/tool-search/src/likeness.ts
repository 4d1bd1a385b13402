import { termsOf } from './terms.ts'

/**
 * How alike some words are to each of a set of subjects: the cosine of their TF-IDF weights. Each subject's weights have
 * the same length, so a tool with many examples does not crowd out one with none, as it would with BM25 alone.
 */
export class Likeness {
  private readonly postings = new Map<string, [subject: number, weight: number][]>()
  private readonly size: number

  /** Each subject is some texts. A term counts once in each text that has it. */
  constructor(subjects: readonly (readonly string[])[]) {
    this.size = subjects.length
    const counts = subjects.map((texts) => tally(texts.flatMap((text) => [...new Set(termsOf(text))])))
    const spread = tally(counts.flatMap((count) => [...count.keys()]))
    const rarity = (term: string): number => Math.log(1 + this.size / (spread.get(term) as number))
    for (const [subject, count] of counts.entries()) {
      const weights = [...count].map(([term, times]) => [term, (1 + Math.log(times)) * rarity(term)] as const)
      const length = Math.sqrt(weights.reduce((sum, [, weight]) => sum + weight ** 2, 0))
      for (const [term, weight] of weights) {
        if (!this.postings.has(term)) this.postings.set(term, [])
        this.postings.get(term)?.push([subject, (weight / length) * rarity(term)])
      }
    }
  }

  /** A score for each subject, to compare with the others for the same query. */
  scores(query: ReadonlyMap<string, number>): number[] {
    const scores = new Array<number>(this.size).fill(0)
    for (const [term, share] of query) {
      for (const [subject, weight] of this.postings.get(term) ?? [])
        scores[subject] = (scores[subject] as number) + share * weight
    }
    return scores
  }
}

function tally(terms: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>()
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1)
  return counts
}

import distance from 'leven'

const fold = (name: string): string => name.toLowerCase().replace(/[_.-]/g, '')

/** The candidate that `name` is most likely a misspelling of, if any is close. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = fold(name.slice(0, 200))
  let best: string | undefined
  let least = Math.max(2, Math.floor(wanted.length / 3)) + 1
  for (const candidate of candidates) {
    const folded = fold(candidate)
    const overlaps = Math.min(wanted.length, folded.length) > 2 && (folded.includes(wanted) || wanted.includes(folded))
    const edits = Math.min(distance(wanted, folded), overlaps ? 2 : Number.POSITIVE_INFINITY)
    if (edits < least && edits < wanted.length) [best, least] = [candidate, edits]
  }
  return best
}

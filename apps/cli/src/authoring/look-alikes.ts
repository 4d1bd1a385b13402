// Tools that a model could not tell apart.
import type { ToolDefinition } from '@x/dsh-tools'
import { relatedTo, termsOf } from '@x/tool-search/internal'
import type { Finding } from './advice.ts'

/** With one of these, the same words in another order mean something else: "Celsius to Fahrenheit". */
const DIRECTION = /\b(to|from|into)\b|[转译换到成为]/i

interface Profile {
  tool: ToolDefinition
  name: string
  terms: string[]
  /** Its terms, and those that may stand for them. */
  meanings: Set<string>
  asks: string[]
}

/** One finding for each of the author's tools that is like an earlier one, or like a tool that is not theirs. */
export function lookAlikeFindings(own: readonly ToolDefinition[], all: readonly ToolDefinition[]): Finding[] {
  const seen = all.filter((tool) => !own.includes(tool)).map(profileOf)
  return own.map(profileOf).flatMap((profile) => {
    const [reason] = seen.flatMap((other) => (neverMeet(profile, other) ? [] : (likeness(profile, other) ?? [])))
    seen.push(profile)
    return reason ? { level: 'advice', subject: profile.tool.name, ...reason } : []
  })
}

/** Two tools that are each for some users only may well be for different ones. */
const neverMeet = (a: Profile, b: Profile): boolean => Boolean(a.tool.visibleTo && b.tool.visibleTo)

function likeness(a: Profile, b: Profile): Pick<Finding, 'problem' | 'mend'> | undefined {
  const lead = `A model could not tell it from "${b.tool.name}"`
  const mend = 'Say in each description what sets it apart and when to use the other, or make them one tool.'
  if (sayTheSame(a, b)) return { problem: `${lead}: their descriptions say the same.`, mend }
  if (a.name === b.name)
    return { problem: `${lead}: their names differ only in spelling.`, mend: 'Rename one of them.' }
  const shared = a.tool.examples?.find((_, index) => b.asks.includes(a.asks[index] as string))
  return shared && { problem: `${lead}: both have the example ${JSON.stringify(shared.ask)}.`, mend }
}

function sayTheSame(a: Profile, b: Profile): boolean {
  if (
    !a.terms.length ||
    !a.terms.every((term) => b.meanings.has(term)) ||
    !b.terms.every((term) => a.meanings.has(term))
  )
    return false
  if (!DIRECTION.test(a.tool.description) || !DIRECTION.test(b.tool.description)) return true
  const shared = (one: Profile, other: Profile): string => one.terms.filter((term) => other.terms.includes(term)).join()
  return shared(a, b) === shared(b, a)
}

function profileOf(tool: ToolDefinition): Profile {
  const terms = [...new Set(termsOf(tool.description))]
  const fold = (text: string): string => text.toLowerCase().replace(/[\s\p{P}]/gu, '')
  const asks = (tool.examples ?? []).map(({ ask }) => fold(ask))
  return { tool, name: fold(tool.name), terms, meanings: new Set([...terms, ...terms.flatMap(relatedTo)]), asks }
}

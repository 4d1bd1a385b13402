import type { ToolDefinition } from '@x/dsh-tools'
import { formatPath } from '@x/dsh-tools/internal'
import { WIRE_TARGETS, type WireProblem, wireProblems } from '@x/dsh-tools/wire'
import type { Finding } from './advice.ts'

const MAX_PLACES = 3

/** Which hosts and providers would refuse a tool as it is written, and why. One finding for each rule. */
export function wireFindings(tool: ToolDefinition): Finding[] {
  const problems = wireProblems(tool)
  return [...new Set(problems.map(({ rule }) => rule))].map((rule) => {
    const found = problems.filter((problem) => problem.rule === rule)
    const { targets, reason, remedy } = found[0] as WireProblem
    const who = new Intl.ListFormat('en').format(targets.map((target) => WIRE_TARGETS[target]))
    return {
      level: 'advice',
      subject: tool.name,
      problem: `${who} would not take it as written${placesOf(found)}. ${reason}`,
      mend: `dsh mends this when it sends the tool. ${remedy} Change it yourself if the tool also goes to them another way.`,
    }
  })
}

function placesOf(problems: WireProblem[]): string {
  const places = problems.map(({ path }) => formatPath(path as string[])).filter(Boolean)
  const more = places.length > MAX_PLACES ? ` and ${places.length - MAX_PLACES} more` : ''
  return places.length ? `, at ${places.slice(0, MAX_PLACES).join(', ')}${more}` : ''
}

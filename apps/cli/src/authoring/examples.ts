import { ArgumentValidator, messageOf, type ToolDefinition } from '@x/dsh-tools'
import type { Finding } from './advice.ts'

/** An example is held to the schema with no repair, since it shows what a model should send. */
export async function exampleFindings(tool: ToolDefinition): Promise<Finding[]> {
  const validator = new ArgumentValidator(tool)
  const findings: Finding[] = []
  for (const [index, { ask, arguments: args }] of (tool.examples ?? []).entries()) {
    try {
      await validator.check(args, false)
    } catch (error) {
      const violations = messageOf(error)
        .replace(/^.*\n- /, '')
        .replaceAll('\n- ', '; ')
      const problem = `Example ${index + 1}, ${JSON.stringify(ask)}, breaks the schema: ${violations}`
      findings.push({ level: 'error', subject: tool.name, problem, mend: 'Correct its arguments.' })
    }
  }
  return findings
}

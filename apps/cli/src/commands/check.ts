import type { Context } from '@deepseek-ai/cordis'
import { messageOf, type ToolDefinition } from '@x/dsh-tools'
import { ConfigError, PluginError, type PluginStatus } from '@x/host'
import type { ToolEntry } from '@x/tool-service'
import { registered } from '@x/tool-service/internal'
import { type Finding, findingsFor } from '../authoring/advice.ts'
import { exampleFindings } from '../authoring/examples.ts'
import { lookAlikeFindings } from '../authoring/look-alikes.ts'
import { boot } from '../boot.ts'
import type { Invocation } from '../flags.ts'
import { print, printJson } from '../terminal/output.ts'

export default async function check({ flags }: Invocation): Promise<number> {
  const findings = await boot(flags, { keepGoing: true, log: () => {} }).then(inspect, (error): Finding[] => {
    if (error instanceof PluginError) return error.plugins.map(pluginFinding)
    if (!(error instanceof ConfigError)) throw error
    return [{ level: 'error', subject: 'config', problem: messageOf(error), mend: 'Correct that line.' }]
  })
  const errors = findings.filter(({ level }) => level === 'error').length
  if (flags.json) printJson(findings)
  else {
    for (const { level, subject, problem, mend } of findings) print(`${level}: ${subject}: ${problem}\n  ${mend}`)
    print(
      findings.length
        ? `\nErrors: ${errors}. Advice: ${findings.length - errors}.`
        : 'Every plugin loads, and there is nothing to advise.',
    )
  }
  return errors ? 1 : 0
}

async function inspect({ host, tools }: Context): Promise<Finding[]> {
  const findings = host.problems()?.plugins.map(pluginFinding) ?? []
  // Built-in rows have no file, and their tools are not the author's to mend.
  const ownRows = new Set(host.plugins().flatMap(({ id, file }) => (file ? id : [])))
  for (const { id, file, childrenMissing } of host.plugins()) {
    if (!file || !childrenMissing.length) continue
    const problem = `A child plugin waits for a service that no plugin provides: ${childrenMissing.join(', ')}.`
    const mend = 'Calls go on without it. If it holds hooks or guards, put that service in the "inject" of its parent.'
    findings.push({ level: 'advice', subject: id, problem, mend })
  }
  const own: ToolDefinition[] = []
  for (const stack of registered(tools).toSorted(([a], [b]) =>
    (a?.tool.name ?? '') < (b?.tool.name ?? '') ? -1 : 1,
  )) {
    const { tool, owner, plugin } = stack.at(-1) as ToolEntry
    if (!ownRows.has(host.rowOf(owner) ?? '')) continue
    own.push(tool)
    const found = await findingsFor(tool)
    findings.push(...found, ...(found.some(({ level }) => level === 'error') ? [] : await exampleFindings(tool)))
    for (const earlier of stack.slice(0, -1)) {
      const problem = `The one from "${plugin}" replaces the one from "${earlier.plugin}".`
      findings.push({
        level: 'advice',
        subject: tool.name,
        problem,
        mend: 'Rename one of them, or disable the row that you do not want.',
      })
    }
  }
  const all = registered(tools).map((stack) => (stack.at(-1) as ToolEntry).tool)
  return [...findings, ...lookAlikeFindings(own, all)]
}

function pluginFinding({ id, name, file, problem, missing }: PluginStatus): Finding {
  const place = problem?.location ?? file ?? name
  if (problem)
    return {
      level: 'error',
      subject: id,
      problem: `${place}: ${problem.message}`,
      mend: 'Correct it, or disable its row.',
    }
  const mend = 'Load a plugin that provides it, or take it out of "inject".'
  return {
    level: 'error',
    subject: id,
    problem: `${place} waits for a service that no plugin provides: ${missing.join(', ')}.`,
    mend,
  }
}

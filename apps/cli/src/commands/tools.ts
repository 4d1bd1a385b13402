import type { ToolDefinition } from '@x/dsh-tools'
import { branchesOf } from '@x/dsh-tools/internal'
import { boot } from '../boot.ts'
import { type Invocation, parseUser, UsageError } from '../flags.ts'
import { typesOf } from '../key-values.ts'
import { columns, oneLine } from '../terminal/format.ts'
import { print, printJson } from '../terminal/output.ts'

export default async function tools({ flags, args: [wanted] }: Invocation): Promise<number> {
  const user = parseUser(flags.user)
  const ctx = await boot(flags)
  // Some plugins give their tools to each agent as it is made.
  const { tools } = ctx.get('agents')?.create({ user }) ?? ctx.tools.createScope({ user }).ctx
  const asJson = ({ name, description, parameters, output }: ToolDefinition): object => ({
    name,
    description,
    parameters,
    outputSchema: output?.schema,
    plugin: tools.entry(name)?.plugin,
  })
  if (wanted !== undefined) {
    const tool = tools.get(wanted)
    if (!tool) throw new UsageError(`There is no tool named "${wanted}". See dsh tools.`)
    if (flags.json) printJson(asJson(tool))
    else print(describe(tool))
  } else if (flags.json) printJson(tools.list().map(asJson))
  else print(columns(tools.list().map(({ name, description }) => [name, oneLine(description, 100)])))
  return 0
}

function describe({ name, description, parameters }: ToolDefinition): string {
  const rows = Object.entries(parameters.properties ?? {}).map(([key, property]) => [
    key,
    property.enum?.join(' | ') ?? (typesOf(branchesOf(property, parameters)).join(' | ') || 'any'),
    property.default !== undefined
      ? `default ${JSON.stringify(property.default)}`
      : parameters.required?.includes(key)
        ? 'required'
        : '',
    oneLine(property.description ?? '', 400),
  ])
  return `${name}\n\n${description}\n\n${rows.length ? columns(rows, '  ') : 'It takes no parameters.'}`
}

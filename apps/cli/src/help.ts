import { commands } from './command-table.ts'
import { type Command, FLAGS } from './flags.ts'
import { columns } from './terminal/format.ts'

const ENVIRONMENT = [
  ['DEEPSEEK_API_KEY', "The key for DeepSeek's API."],
  ['DEEPSEEK_BASE_URL', 'Any OpenAI-compatible server, for which the key is optional.'],
  ['DSH_MODEL', 'The model to use.'],
  ['DSH_DATA_DIR', 'Where sessions, settings and installed plugins are kept.'],
  ['DSH_TOKEN', 'Fixes the access token of the HTTP servers.'],
  ['DSH_DEBUG', 'Shows debug logs and stack traces.'],
]

export function overview(): string {
  const rows = Object.entries(commands).map(([name, { usage = '', summary }]) => [`${name} ${usage}`, summary])
  return [
    'Define a tool once. Try it without a model. Hand it to an agent, Code Mode or MCP.',
    'Usage: dsh COMMAND [flags]',
    `Commands:\n${columns(rows, '  ')}`,
    `Environment:\n${columns(ENVIRONMENT, '  ')}`,
    'Exit status: 0 done, 1 the call or turn failed, 2 wrong usage or config.\nFor the flags of a command: dsh COMMAND --help',
  ].join('\n\n')
}

export function commandHelp(name: string, { usage, summary, flags, examples }: Command): string {
  const rows = [...flags, 'help' as const].map((flag) => {
    const { short, value = '', help } = FLAGS[flag]
    return [`${short ? `-${short}, ` : ''}--${flag} ${value}`, help]
  })
  return [
    summary,
    `Usage: dsh ${name}${usage ? ` ${usage}` : ''} [flags]`,
    `Flags:\n${columns(rows, '  ')}`,
    ...(examples ? [`Examples:\n${examples.map((example) => `  ${example}`).join('\n')}`] : []),
  ].join('\n\n')
}

import { readFileSync, writeSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { messageOf, nearest } from '@x/dsh-tools'
import { INTERRUPTED, shutDown } from './boot.ts'
import { commands } from './command-table.ts'
import { parseInvocation, UsageError } from './flags.ts'
import { commandHelp, overview } from './help.ts'
import { divertStdout, flushOutput, print } from './terminal/output.ts'

const SHUTDOWN_MS = 5000
const WRONG_USE = /^(UsageError|ConfigError|PluginError)$/

/** Runs a command and exits: 0 done, 1 the call or turn failed, 2 wrong usage or config, 3 awaiting approval. */
export async function main(argv: string[]): Promise<never> {
  let status: number | undefined
  process.on('exit', (code) => {
    if (status !== undefined || code === INTERRUPTED) return
    writeSync(
      2,
      `dsh: a plugin ended the process (status ${code}) before the command had finished. A tool that was running may have done part of its work.\n`,
    )
    process.exitCode = code || 1
  })
  try {
    status = await dispatch(argv)
  } catch (error) {
    const { name, code, stack } = error as NodeJS.ErrnoException
    process.stderr.write(`${process.env.DSH_DEBUG ? stack : `dsh: ${messageOf(error)}`}\n`)
    status = WRONG_USE.test(name) || code === 'BAD_SESSION_ID' ? 2 : 1
  }
  // A plugin's timer or socket must not keep a finished command alive.
  await Promise.race([shutDown(), setTimeout(SHUTDOWN_MS)])
  await flushOutput()
  process.exit(status)
}

async function dispatch([name = 'help', ...rest]: string[]): Promise<number> {
  if (name === '--version' || name === '-v') {
    print(JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).version)
    return 0
  }
  if (/^(help|--help|-h)$/.test(name)) {
    if (rest[0]) return dispatch([rest[0], '--help'])
    print(overview())
    return 0
  }
  const command = Object.hasOwn(commands, name) ? commands[name] : undefined
  if (!command) {
    const meant = nearest(name, Object.keys(commands))
    const hint = name.startsWith('-') ? 'The command comes before its flags.' : meant ? `Did you mean "${meant}"?` : ''
    throw new UsageError(`"${name}" is not a command. ${hint}${hint && ' '}See dsh --help.`)
  }
  const invocation = parseInvocation(name, command, rest)
  if (invocation.flags.help) {
    print(commandHelp(name, command))
    return 0
  }
  if (!command.sharesStdout) divertStdout()
  return (await command.load()).default(invocation)
}

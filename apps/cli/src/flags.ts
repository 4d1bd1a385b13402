import { existsSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { nearest, type User } from '@x/dsh-tools'
import { readUser } from '@x/dsh-tools/internal'

export class UsageError extends Error {
  override name = 'UsageError'
}

export interface Flags {
  plugin?: string[]
  patch?: string[]
  openapi?: string[]
  'api-url'?: string
  'api-header'?: string[]
  root?: string[]
  yes?: boolean
  json?: boolean
  help?: boolean
  session?: string
  user?: string
  defer?: boolean
  by?: string
  note?: string
  repeat?: string
  min?: string
  record?: string
  replay?: string
  baseline?: string
  concurrency?: string
  'run-tools'?: boolean
  cases?: string
  port?: string
  trace?: boolean
  watch?: boolean
  'no-watch'?: boolean
  'no-open'?: boolean
  'allow-scripts'?: boolean
}

interface FlagSpec {
  /** How the flag's value is shown in help. A flag with none is a switch. */
  value?: string
  multiple?: boolean
  short?: string
  help: string
}

export const FLAGS: Record<keyof Flags, FlagSpec> = {
  plugin: { value: 'PATH', multiple: true, help: 'Load a plugin: a file, a folder or a package. Repeatable.' },
  patch: {
    value: '[FILE]',
    multiple: true,
    help: 'Apply a config patch; ./cordis.yml if no file is given. Repeatable.',
  },
  openapi: {
    value: 'FILE',
    multiple: true,
    help: "Load an OpenAPI document's operations, from a file or URL. Repeatable.",
  },
  'api-url': { value: 'URL', help: "Where that API is, in place of the document's server." },
  'api-header': { value: 'HEADER', multiple: true, help: 'Send "Name: value" to that API. Repeatable.' },
  root: { value: 'DIR', multiple: true, help: 'The workspace that a model may use. Default: the working folder.' },
  yes: { short: 'y', help: 'Approve every request for approval.' },
  json: { help: 'Print the result as JSON.' },
  session: { value: 'ID', help: 'The session, by its id. dsh run creates or resumes it.' },
  user: { value: 'ID|JSON', help: 'The user: an id, or JSON with an "id" and any other fields.' },
  defer: { help: 'Store requests for approval, and exit with status 3. dsh approvals answers them.' },
  by: { value: 'NAME', help: 'Who answers, for the log. Default: your login name.' },
  note: { value: 'TEXT', help: 'A note for the log. With a rejection, the model is told it.' },
  repeat: { value: 'N', help: 'Run each case N times, and give each rate a confidence interval.' },
  min: { value: 'RATE', help: 'Exit with status 1 below this rate, such as 0.9 or 90%. Default: 1.' },
  record: { value: 'FILE', help: "Keep the model's replies in a file that is fit to commit." },
  replay: { value: 'FILE', help: 'Take the replies from a recording, with no key or network.' },
  baseline: { value: 'FILE', help: 'Name what got better and worse since this --json report.' },
  concurrency: { value: 'N', help: 'How many cases run at once. Default: 4.' },
  'run-tools': { help: 'Run the bodies of the calls that a case expects.' },
  cases: { value: 'FILE', help: 'The file of eval cases that the page runs, and saves chat turns to.' },
  port: { value: 'N', help: 'The port to listen on, on 127.0.0.1.' },
  trace: { help: 'Show the stages that the call went through, with timings.' },
  watch: { help: 'Reload plugins and patches when they are saved.' },
  'no-watch': { help: 'Do not reload plugins and patches when they are saved.' },
  'no-open': { help: 'Do not open the browser.' },
  'allow-scripts': { help: "Run the package's install scripts." },
  help: { short: 'h', help: 'Show this help.' },
}

export interface Invocation {
  flags: Flags
  args: string[]
}

export interface Command {
  /** Its positional arguments, for help. A command with none takes none. */
  usage?: string
  summary: string
  flags: (keyof Flags)[]
  examples?: string[]
  /** Plugins may write to stdout, since the command prints no result there. */
  sharesStdout?: boolean
  /** The default export runs the command, and resolves to the exit status. */
  load(): Promise<{ default(invocation: Invocation): Promise<number> }>
}

export function parseInvocation(name: string, command: Command, argv: string[]): Invocation {
  const names = [...command.flags, 'help' as const]
  const options = Object.fromEntries(
    names.map((flag) => {
      const { value, multiple = false, short } = FLAGS[flag]
      return [flag, { type: value ? ('string' as const) : ('boolean' as const), multiple, ...(short && { short }) }]
    }),
  )
  try {
    const { values, positionals } = parseArgs({ args: withPatchFile(argv), options, allowPositionals: !!command.usage })
    return { flags: values as Flags, args: positionals }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    const given = code === 'ERR_PARSE_ARGS_UNKNOWN_OPTION' && /'-+([^']*)'/.exec(message)?.[1]
    const meant = given && nearest(given, names)
    const problem = meant ? `Unknown option '--${given}'. Did you mean --${meant}?` : message.replace(/\.?$/, '.')
    throw new UsageError(`${problem} See dsh ${name} --help.`)
  }
}

/** `--patch` may stand bare, also just before a task or a tool's name, so only a word like a path is its file. */
function withPatchFile(argv: string[]): string[] {
  const end = argv.includes('--') ? argv.indexOf('--') : argv.length
  const isFile = (word = ''): boolean =>
    /\s/.test(word) ? existsSync(word) : /^(?!-)(?:[^=]*\.(ya?ml|json)|[./~][^=]*|[^={]*[/\\][^=]*)$/i.test(word)
  return argv.map((word, index) =>
    word === '--patch' && index < end && !isFile(argv[index + 1]) ? '--patch=cordis.yml' : word,
  )
}

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text)
  throw new UsageError(`--port takes a number from 0 to 65535, not "${text}".`)
}

/** `--user` takes an id, or the whole user as JSON. */
export function parseUser(text: string | undefined): User | undefined {
  if (text === undefined) return undefined
  const user = readUser(text)
  if (user) return user
  throw new UsageError(`--user takes an id, or JSON whose "id" is text, such as '{"id":"ada","role":"manager"}'.`)
}

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { manifestOf, root } from './workspace.mjs'

/** We do not own this scope, whatever the packages are renamed to. */
export const PLACEHOLDER_SCOPE = '@x'

/** An npm setting. It is no URL, so a request under the placeholder scope fails at once. */
export const NEVER_FETCH = `${PLACEHOLDER_SCOPE}:registry=never-fetched`

export const isUnderPnpm = process.env.npm_config_user_agent?.startsWith('pnpm/') ?? false

// A package manager hands its flags, such as --global, down to its scripts. Only the way to the registry is kept.
const NETWORK_SETTING =
  /^npm_config_(registry|(user|global)config|cache|(https_|no)?proxy|ca(file)?|strict_ssl|\/\/.*)$/i
const inherited = () =>
  Object.entries(process.env).filter(([name]) => !/^(npm_|pnpm_config_)/i.test(name) || NETWORK_SETTING.test(name))

/** Starts a program. `stdout` and `output`, which has stderr too, fill in as it runs; `done` resolves to its status. */
export function start(command, args, { cwd = root, env, timeout, stdio = ['ignore', 'pipe', 'pipe'] } = {}) {
  const options = { cwd, stdio, timeout, env: { ...Object.fromEntries(inherited()), ...env } }
  // On Windows, npm and npx are batch files, which only a shell can start.
  const child =
    process.platform === 'win32' && /^np[mx]$/.test(command)
      ? spawn([command, ...args.map((arg) => `"${arg}"`)].join(' '), { ...options, shell: true })
      : spawn(command, args, options)
  const program = { child, stdout: '', output: '', done: once(child, 'close').then(([status]) => status) }
  child.stdout?.setEncoding('utf8').on('data', (text) => {
    program.stdout += text
    program.output += text
  })
  child.stderr?.setEncoding('utf8').on('data', (text) => {
    program.output += text
  })
  return program
}

/** Resolves to a program's stdout, or rejects with all that it printed. */
export async function run(command, args, options) {
  const program = start(command, args, options)
  const status = await program.done
  if (status !== 0) throw new Error(`${[command, ...args].join(' ')} ended with ${status}.\n${program.output}`)
  return program.stdout
}

export const node = (args, options) => run(process.execPath, args, options)

/** The pnpm that is running this script, or else the pinned one, which need not be installed. */
export function pnpm(args, options) {
  const running = process.env.npm_execpath
  if (!isUnderPnpm || !running) return run('npx', ['-y', manifestOf(root).packageManager, ...args], options)
  return /\.[cm]?js$/.test(running) ? node([running, ...args], options) : run(running, args, options)
}

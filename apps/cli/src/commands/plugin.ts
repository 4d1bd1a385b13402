import { nearest } from '@x/dsh-tools'
import { INTERRUPTED, stopSignal } from '../boot.ts'
import { type Flags, type Invocation, UsageError } from '../flags.ts'
import { listInstalled, uninstall } from '../install/store.ts'
import { columns, oneLine } from '../terminal/format.ts'
import { print, printJson, tell } from '../terminal/output.ts'

/** None of these loads a plugin into this process, so a broken one can always be listed and removed. */
export default async function plugin({ flags, args: [action, subject, ...extra] }: Invocation): Promise<number> {
  if (action === 'list' && subject === undefined) return list(flags)
  if (action === 'add' && subject && !extra.length) return add(subject, flags)
  if (action === 'remove' && subject && !extra.length) return remove(subject, flags)
  throw new UsageError('Use dsh plugin add SOURCE, dsh plugin remove NAME or dsh plugin list.')
}

function list({ json }: Flags): number {
  const installed = listInstalled()
  const rows = installed.map(({ name, version = '', source = '', damage }) =>
    [name, version, damage ? `damaged: ${damage}` : source].map((cell) => oneLine(String(cell), 400)),
  )
  if (json) printJson(installed)
  else if (rows.length) print(columns(rows))
  else tell('No plugins are installed. dsh plugin add SOURCE installs one.')
  return 0
}

async function add(source: string, flags: Flags): Promise<number> {
  const { addPlugin } = await import('../install/add.ts')
  const signal = stopSignal()
  try {
    const options = { allowScripts: flags['allow-scripts'], patch: flags.patch, signal }
    const { skippedScripts, ...installed } = await addPlugin(source, options)
    if (flags.json) printJson(installed)
    else print(`Installed ${[installed.name, installed.version].join(' ').trim()}. Every dsh command now loads it.`)
    if (skippedScripts.length) tell(`Not run: its ${skippedScripts.join(' and ')} script. --allow-scripts runs them.`)
    return 0
  } catch (error) {
    if (signal.aborted) return INTERRUPTED
    throw error
  }
}

function remove(name: string, { json }: Flags): number {
  const installed = listInstalled()
  const found = installed.find((plugin) => plugin.name === name)
  if (!found) {
    const meant = nearest(
      name,
      installed.map((plugin) => plugin.name),
    )
    throw new UsageError(
      `No plugin named "${name}" is installed. ${meant ? `Did you mean "${meant}"?` : 'See dsh plugin list.'}`,
    )
  }
  uninstall(name)
  if (json) printJson(found)
  else print(`Removed ${name}.`)
  return 0
}

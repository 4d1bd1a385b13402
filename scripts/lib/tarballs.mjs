import { join } from 'node:path'
import { NEVER_FETCH, pnpm, run } from './run.mjs'
import { packageNamed, scope, withDependencies } from './workspace.mjs'

/** Builds every package, and packs it into `folder`. */
export async function pack(folder) {
  await pnpm(['build'])
  await pnpm(['--filter', `${scope}/*`, 'pack', '--pack-destination', folder])
  const pathOf = (name) => join(folder, `${name.slice(1).replace('/', '-')}-${packageNamed(name).version}.tgz`)

  /** Installs these packages into a project, with the tarballs that they need and any `others` from the registry. */
  const install = (project, names, others = []) =>
    run('npm', ['install', `--${NEVER_FETCH}`, '--no-audit', ...withDependencies(names).map(pathOf), ...others], {
      cwd: project,
    })
  return { pathOf, install }
}

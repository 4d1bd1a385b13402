// Rehearses a release from a copy of the checkout to a loopback Verdaccio, and installs from there by name.
import assert from 'node:assert/strict'
import { appendFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { freePort } from '../../test/free-port.mjs'
import { PLACEHOLDER_SCOPE, pnpm, run } from '../lib/run.mjs'
import { copyOfCheckout, dshIn, project, serve, step, tryInstalledDsh, write } from '../lib/trial.mjs'
import { cli, manifestOf, packages, scope } from '../lib/workspace.mjs'

// The last release that runs on Node 20. It is no development dependency, since every clone would have to install it.
const VERDACCIO = 'verdaccio@6.8.0'

const cwd = await copyOfCheckout('release')
const versionNow = () => manifestOf(join(cwd, 'apps/cli')).version

/** Resolves to its address. With no uplink, it cannot ask another registry for a package. */
async function startRegistry() {
  const address = `127.0.0.1:${await freePort()}`
  const config = {
    storage: './storage',
    packages: { '**': { access: '$all', publish: '$all' } },
    log: { type: 'stdout' },
  }
  const home = project('registry', { 'config.yaml': JSON.stringify(config) })
  await run('npm', ['install', '--ignore-scripts', VERDACCIO], { cwd: home })
  const args = ['node_modules/verdaccio/bin/verdaccio', '--config', 'config.yaml', '--listen', address]
  await serve(process.execPath, args, /http address/, { cwd: home })
  return address
}

await step('changesets versions the packages and writes changelogs', async () => {
  write(cwd, { '.changeset/rehearsal.md': `---\n"${cli.name}": patch\n---\n\nA rehearsal.\n` })
  await pnpm(['install', '--frozen-lockfile'], { cwd })
  await pnpm(['release:version'], { cwd })
  assert.notEqual(versionNow(), cli.version)
  assert.match(readFileSync(join(cwd, 'apps/cli/CHANGELOG.md'), 'utf8'), /^- A rehearsal\.$/m)
  await pnpm(['install', '--frozen-lockfile'], { cwd })
  await pnpm(['lint'], { cwd })
  return versionNow()
})

if (scope === PLACEHOLDER_SCOPE) {
  await step('publishing elsewhere is refused', () =>
    assert.rejects(pnpm(['release:publish'], { cwd }), /is a placeholder/),
  )
}

await step(`every package is published and tagged, and ${cli.name} installs by name`, async () => {
  const address = await startRegistry()
  const npmrc = `${scope}:registry=http://${address}/\n//${address}/:_authToken=rehearsal\naudit=false\n`
  appendFileSync(join(cwd, '.npmrc'), npmrc)
  await run('git', ['commit', '--all', '--no-verify', '--message=Version the packages'], { cwd })
  // The default registry is replaced too, so that a rehearsal has no way to become a real release.
  await pnpm(['release:publish'], { cwd, env: { npm_config_registry: `http://${address}/` } })
  const tags = (await run('git', ['tag'], { cwd })).trim().split(/\r?\n/)
  assert.deepEqual(tags.sort(), packages.map(({ name }) => `${name}@${versionNow()}`).sort())

  const user = project('user', { '.npmrc': npmrc })
  await run('npm', ['install', cli.name], { cwd: user })
  assert.equal(await dshIn(user)('--version'), `${versionNow()}\n`)
  await tryInstalledDsh(user, cli.name)
})

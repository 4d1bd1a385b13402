// Rehearses a release from a copy of the checkout to a loopback Verdaccio, and installs from there by name.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { appendFileSync, readFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { pnpm, run, start } from '../lib/run.mjs'
import { copyOfCheckout, dshIn, project, step, tryInstalledDsh, whileServing, write } from '../lib/trial.mjs'
import { cli, manifestOf, packages, scope } from '../lib/workspace.mjs'

// The last release that runs on Node 20. It is no development dependency, since every clone would have to install it.
const VERDACCIO = 'verdaccio@6.8.0'

const probe = createServer().listen(0, '127.0.0.1')
await once(probe, 'listening')
const address = `127.0.0.1:${probe.address().port}`
await once(probe.close(), 'close')
const registry = `http://${address}/`
const npmrc = `${scope}:registry=${registry}\n//${address}/:_authToken=rehearsal\naudit=false\n`

// With no uplink, it cannot ask another registry for a package.
const config = {
  storage: './storage',
  packages: { '**': { access: '$all', publish: '$all' } },
  log: { type: 'stdout', level: 'warn' },
}
const home = project('registry', { 'config.yaml': JSON.stringify(config) })
await run('npm', ['install', '--ignore-scripts', VERDACCIO], { cwd: home })
const verdaccio = [join(home, 'node_modules/verdaccio/bin/verdaccio'), '--config', 'config.yaml', '--listen', address]

const cwd = await copyOfCheckout('release')
const versionNow = () => manifestOf(join(cwd, 'apps/cli')).version

await whileServing(start(process.execPath, verdaccio, { cwd: home }), /http address/, async () => {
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

  await step('every package is published and tagged', async () => {
    appendFileSync(join(cwd, '.npmrc'), npmrc)
    await run('git', ['commit', '--all', '--no-verify', '--message=Version the packages'], { cwd })
    await pnpm(['release:publish'], { cwd })
    const tags = (await run('git', ['tag'], { cwd })).trim().split(/\r?\n/)
    assert.deepEqual(tags.sort(), packages.map(({ name }) => `${name}@${versionNow()}`).sort())
  })

  await step(`npm install ${cli.name}`, async () => {
    const user = project('user', { '.npmrc': npmrc })
    await run('npm', ['install', cli.name], { cwd: user })
    assert.equal(await dshIn(user)('--version'), `${versionNow()}\n`)
    await tryInstalledDsh(user, cli.name)
  })
})

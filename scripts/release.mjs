// `version` applies the changesets. `publish` builds, and publishes each version that the registry lacks.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { PLACEHOLDER_SCOPE, pnpm, run } from './lib/run.mjs'
import { cli, manifestOf, root, scope } from './lib/workspace.mjs'

const aloud = { stdio: 'inherit' }

async function version() {
  await pnpm(['exec', 'changeset', 'version'], aloud)
  // Changesets lays a nested list out in a way that the linter refuses.
  await pnpm(['format'], aloud)
  // The root is what `npm install git+…` installs, and changesets leaves it out.
  const manifest = { ...manifestOf(root), version: manifestOf(cli.folder).version }
  writeFileSync(join(root, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`)
}

async function publish() {
  if (scope === PLACEHOLDER_SCOPE) {
    const registry = (await run('npm', ['config', 'get', `${scope}:registry`])).trim()
    if (!/^http:\/\/127\.0\.0\.1:\d+\/$/.test(registry)) {
      console.error(`${scope} is a placeholder, so nothing was published. See "Changing the scope" in CONTRIBUTING.md.`)
      process.exit(1)
    }
  }
  await pnpm(['build'], aloud)
  await pnpm(['exec', 'changeset', 'publish'], aloud)
}

await { version, publish }[process.argv[2]]()

// Makes `npm install git+…` of this repository work: dist/ becomes a project that has @x/dsh installed.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { isUnderPnpm, pnpm } from './lib/run.mjs'
import { pack } from './lib/tarballs.mjs'
import { cli, root } from './lib/workspace.mjs'

// npm runs this twice: as it installs the clone's own dependencies, with this variable set, and before it packs.
if (isUnderPnpm || process.env._PACOTE_NO_PREPARE_) process.exit()

const remove = (path) => rmSync(path, { recursive: true, force: true })
const dist = join(root, 'dist')
const tarballs = join(dist, 'tarballs')

if (!existsSync(join(root, 'node_modules', '.modules.yaml'))) remove(join(root, 'node_modules'))
await pnpm(['install', '--frozen-lockfile', '--prod=false'], { env: { CI: 'true' } })

remove(dist)
mkdirSync(dist)
const files = {
  'package.json': '{ "type": "module" }\n',
  'bin.js': `#!/usr/bin/env node\nimport './node_modules/${cli.name}/dist/bin.js'\n`,
  'index.js': `export * from '${cli.name}'\n`,
  'index.d.ts': `export * from '${cli.name}'\n`,
}
for (const [name, text] of Object.entries(files)) writeFileSync(join(dist, name), text)
await (await pack(tarballs)).install(dist, [cli.name], ['--no-save', '--global=false'])
remove(tarballs)

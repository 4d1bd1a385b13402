// `pnpm rename-scope @acme`: moves every package, import and doc to a scope that you own.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pnpm, run } from './lib/run.mjs'
import { root, scope } from './lib/workspace.mjs'

const [wanted = ''] = process.argv.slice(2)
if (!/^@[a-z0-9][a-z0-9_-]*$/.test(wanted)) {
  console.error('Name one scope, in lower case, such as: pnpm rename-scope @acme')
  process.exit(2)
}

// These guard the placeholder itself, whatever the packages are called.
const KEPT = ['.npmrc', '.github', 'scripts/lib/run.mjs'].map((path) => `:!${path}`)
const files = await run('git', ['grep', '-Ilz', '--untracked', '--fixed-strings', scope, '--', ...KEPT])
for (const file of files.split('\0').filter(Boolean)) {
  const path = join(root, file)
  writeFileSync(path, readFileSync(path, 'utf8').replace(new RegExp(`(?<![a-z0-9])${scope}(?![\\w.-])`, 'g'), wanted))
}
await pnpm(['install', '--no-frozen-lockfile'], { stdio: 'inherit' })
await pnpm(['format'], { stdio: 'inherit' })

console.log('\nThese lines treat the scope as a placeholder. See "Changing the scope" in CONTRIBUTING.md.\n')
const signs = ['placeholder (scope|that)', 'never[ -](be )?fetched', 'none is fetched'].join('|')
console.log(await run('git', ['grep', '-niE', signs, '--', '*.md', '*.ts']))

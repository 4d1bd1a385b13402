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

// With its slash, the scope is part of a package's name. Without, it is the placeholder, which stays blocked.
const files = await run('git', [
  'grep',
  '-I',
  '-z',
  '--files-with-matches',
  '--untracked',
  '--fixed-strings',
  `${scope}/`,
])
for (const file of files.split('\0').filter(Boolean)) {
  const path = join(root, file)
  writeFileSync(path, readFileSync(path, 'utf8').replaceAll(`${scope}/`, `${wanted}/`))
}
await pnpm(['install', '--no-frozen-lockfile'], { stdio: 'inherit' })
await pnpm(['format'], { stdio: 'inherit' })

console.log('\nThese lines call the scope a placeholder. Reword those that are no longer true:\n')
console.log(
  await run('git', [
    'grep',
    '-n',
    '-i',
    '-E',
    'placeholder scope|never (be )?fetched|none is fetched',
    '--',
    '*.md',
    '*.ts',
  ]),
)

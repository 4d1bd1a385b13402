// Checks what each package's source imports. Its tests may use anything that it declares, which knip checks.
import { existsSync } from 'node:fs'
import { dirname, join, relative, resolve, sep } from 'node:path'
import { findCircle, importsUnder } from '../lib/imports.mjs'
import { packageNamed, packages, root, scope } from '../lib/workspace.mjs'

// As docs/architecture.md draws them. A package imports only from the rows below its own.
const PLUGINS = 'every package that no row names'
const ROWS = [
  ['dsh'],
  ['web'],
  [PLUGINS],
  [
    'code-mode',
    'tool-search',
    'mcp',
    'openapi',
    'queue',
    'sessions-postgres',
    'bridges',
    'harness-compat',
    'evals',
    'testing',
  ],
  ['host'],
  ['agent'],
  ['adapter-deepseek', 'sessions'],
  ['llm', 'fs', 'jobs', 'door'],
  ['tool-service'],
  ['dsh-tools', 'storage', 'markdown', 'stand-in'],
]

/** Within these, no file may lead back to itself, not even by a type. */
const WITHOUT_CIRCLES = ['dsh-tools', 'tool-service', 'agent']

const rowNaming = (name) => ROWS.findIndex((row) => row.includes(name))
function rowOf(name) {
  const row = rowNaming(name.replace(`${scope}/`, ''))
  return row < 0 ? rowNaming(PLUGINS) : row
}

function* problemsOf({ name: own, folder, dependencies, peerDependencies, optionalDependencies }) {
  const declared = Object.keys({ ...dependencies, ...peerDependencies, ...optionalDependencies })
  const [source, page] = ['src', 'page']
    .map((each) => join(folder, each))
    .map((each) => (existsSync(each) ? importsUnder(each) : []))
  const manifest = declared.map((name) => ({ file: join(folder, 'package.json'), name }))

  for (const { file, specifier, name } of [...manifest, ...source, ...page]) {
    if (packageNamed(name) && rowOf(name) <= rowOf(own)) yield [file, `${name} is not in a row below ${own}.`]
    if (specifier?.startsWith('.') && !resolve(dirname(file), specifier).startsWith(folder + sep)) {
      yield [file, `${specifier} is outside ${own}. Import another package by its name.`]
    }
  }
  if (WITHOUT_CIRCLES.includes(own.replace(`${scope}/`, ''))) {
    const circle = findCircle(source)
    if (circle)
      yield [circle[0], `it imports in a circle: ${circle.map((file) => relative(folder, file)).join(' → ')}.`]
  }
  // tsup would quietly copy such a package into the build.
  for (const { file, name, isTypeOnly } of source) {
    if (name && !isTypeOnly && !declared.includes(name)) yield [file, `${name} must be in "dependencies".`]
  }
}

const problems = packages.flatMap((each) => [...problemsOf(each)])
for (const [file, problem] of problems) console.error(`${relative(root, file)}: ${problem}`)
if (problems.length) process.exitCode = 1
else console.log(`${packages.length} packages keep to their rows.`)

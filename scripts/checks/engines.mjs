// Checks that each dependency supports our oldest Node. pnpm's `engineStrict` would too, but it allows no exception.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import semver from 'semver'
import { manifestOf, root } from '../lib/workspace.mjs'

/** The frameworks that the bridges are tested against, which run on Node 20 all the same. No user gets them from us. */
const EXEMPT = /^(ai|openai|@ai-sdk\/.+|@vercel\/.+)@/

const oldest = semver.minVersion(manifestOf(root).engines.node)
const entries = readFileSync(join(root, 'pnpm-lock.yaml'), 'utf8').split('\n\n')
const problems = entries.flatMap((entry) => {
  const [, name, range] = /^ {2}'?([^'\n]+)'?:\n.*engines: \{[^}]*\bnode: '?([^',}]+)/s.exec(entry) ?? []
  return name && !EXEMPT.test(name) && !semver.satisfies(oldest, range) ? `${name} needs Node ${range}.` : []
})
for (const problem of problems) console.error(problem)
if (problems.length) process.exitCode = 1
else console.log(`The dependencies run on Node ${oldest}.`)

// Looks at each tarball as it would be published.
import assert from 'node:assert/strict'
import { mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { publint } from 'publint'
import { formatMessage } from 'publint/utils'
import { importsUnder } from '../lib/imports.mjs'
import { node, run } from '../lib/run.mjs'
import { pack } from '../lib/tarballs.mjs'
import { chosen, scratch, step } from '../lib/trial.mjs'
import { cli, manifestOf, root } from '../lib/workspace.mjs'

const CORDIS = '@deepseek-ai/cordis'
/** `dsh new` declares the first ahead of use, and @x/dsh brings the second for the WeChat publisher. */
const BROUGHT_FOR_PLUGINS = ['@deepseek-ai/schemastery', '@x/markdown']
const attw = join(root, 'node_modules/@arethetypeswrong/cli/dist/index.js')
const { pathOf } = await pack(scratch)

for (const { name, folder: checkedOut } of chosen) {
  await step(`${name} is fit to publish`, async () => {
    const cwd = join(scratch, name)
    mkdirSync(cwd, { recursive: true })
    await run('tar', ['-xzf', relative(cwd, pathOf(name))], { cwd })
    const folder = join(cwd, 'package')
    const manifest = manifestOf(folder)
    const read = (path) => readFileSync(join(folder, path), 'utf8')

    // pnpm adds the root's, unless a file has a name like it, as @x/web's list of its libraries' licences does.
    assert.equal(read('LICENSE'), readFileSync(join(root, 'LICENSE'), 'utf8'))
    assert.match(read('README.md'), /^```/m, 'Its README has no example.')
    assert.deepEqual([manifest.license, manifest.engines], ['MIT', manifestOf(root).engines])
    for (const field of ['description', 'files', 'sideEffects']) assert(field in manifest, `It has no "${field}".`)
    assert(
      name === cli.name || !manifest.dependencies?.[CORDIS],
      `${CORDIS} must be a peer, so that there is one copy.`,
    )

    // Declarations count too: a type from a development dependency is `any` to users.
    const declared = { ...manifest.dependencies, ...manifest.peerDependencies, ...manifest.optionalDependencies }
    const imported = new Set(importsUnder(join(folder, 'dist')).map((each) => each.name))
    const undeclared = [...imported].filter((each) => each && !(each in declared))
    assert(!undeclared.length, `It imports ${undeclared.join(', ')}, which its users do not get.`)
    const source = join(checkedOut, 'src')
    const files = readdirSync(source, { recursive: true }).filter((path) => path.endsWith('.ts'))
    const shippedAsWritten = readdirSync(folder).filter((path) => path.endsWith('.cjs'))
    const code = [...files.map((path) => readFileSync(join(source, path), 'utf8')), ...shippedAsWritten.map(read)].join(
      '\n',
    )
    const unused = Object.keys(manifest.dependencies ?? {}).filter(
      (each) => !BROUGHT_FOR_PLUGINS.includes(each) && !code.includes(each.replace('@types/', '')),
    )
    assert(!unused.length, `Its users get ${unused.join(', ')}, which its source never names.`)

    const { messages } = await publint({ pkgDir: folder, pack: false, strict: true })
    assert(!messages.length, messages.map((message) => formatMessage(message, manifest)).join('\n'))
    await node([attw, pathOf(name), '--profile', 'esm-only', '--no-definitely-typed'])
  })
}

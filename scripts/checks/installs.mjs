// Installs the tarballs into projects outside the checkout, and uses them there.
import assert from 'node:assert/strict'
import { existsSync, lstatSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { node, pnpm, run } from '../lib/run.mjs'
import { pack } from '../lib/tarballs.mjs'
import {
  copyOfCheckout,
  dshIn,
  project,
  scratch,
  step,
  tryInstalledDsh,
  tryNewPlugin,
  tsc,
  write,
} from '../lib/trial.mjs'
import { cli, manifestOf, packageNamed, root, withDependencies } from '../lib/workspace.mjs'

const MAX_MEGABYTES = 85

const { install, pathOf } = await pack(scratch)
const npm = (args, options) => run('npm', args, options)
const nodeTypes = `@types/node@${manifestOf(root).devDependencies['@types/node']}`

/** Compiles `source` with library checks on, and runs it. */
async function runStrictly(cwd, source) {
  const compilerOptions = {
    target: 'ES2023',
    module: 'NodeNext',
    strict: true,
    exactOptionalPropertyTypes: true,
    noUncheckedIndexedAccess: true,
    skipLibCheck: false,
  }
  write(cwd, { 'main.ts': source, 'tsconfig.json': JSON.stringify({ compilerOptions, files: ['main.ts'] }) })
  await tsc(cwd)
  return node(['main.js'], { cwd })
}

async function installAndRun(names, source, others = [nodeTypes]) {
  const cwd = project(names.join(' ').replaceAll('/', '-'))
  await install(cwd, names, others)
  return { cwd, stdout: await runStrictly(cwd, source) }
}

const REPEAT = `const repeat = defineTool({
  name: 'repeat',
  description: 'Repeat a text.',
  parameters: { text: { type: 'string', required: true }, times: { type: 'integer', default: 2 } },
  execute({ text, times }) {
    // @ts-expect-error The types are inferred, and are not any.
    times satisfies string
    return text.repeat(times)
  },
})`

await step('@x/dsh-tools alone, in a strict TypeScript project', async () => {
  const source = `import { ArgumentValidator, defineTool } from '@x/dsh-tools'
${REPEAT}
console.log(JSON.stringify((await new ArgumentValidator(repeat).check('{"text":"ha"}')).args))`
  const { cwd, stdout } = await installAndRun(['@x/dsh-tools'], source, [])
  assert.deepEqual(JSON.parse(stdout), { text: 'ha', times: 2 })
  assert(!existsSync(join(cwd, 'node_modules/@deepseek-ai')), 'It brought Cordis with it.')
})

await step('@x/dsh-tools with @x/tool-service', async () => {
  const source = `import { defineTool } from '@x/dsh-tools'
import { createTools } from '@x/tool-service'
${REPEAT}
const tools = await createTools()
tools.register(repeat)
tools.ctx.on('tools/result', (exec) => console.log(exec.name))
console.log(await tools.execute('repeat', { text: 'ha' }))`
  assert.equal((await installAndRun(['@x/tool-service'], source)).stdout, 'repeat\nhaha\n')
})

await step('@x/adapter-deepseek with what it needs', async () => {
  const source = `import { DeepSeekAdapter } from '@x/adapter-deepseek'
import { startStandIn } from '@x/stand-in'
const model = await startStandIn(['Hello.'])
const adapter = new DeepSeekAdapter({ baseURL: model.url, apiKey: 'key' })
for await (const chunk of adapter.stream({ messages: [{ role: 'user', content: [{ type: 'text', text: 'Hi' }] }] })) {
  if (chunk.type === 'text-delta') process.stdout.write(chunk.text)
}
await model.close()`
  assert.equal((await installAndRun(['@x/adapter-deepseek', '@x/stand-in'], source)).stdout, 'Hello.')
})

const libraryUse = (name) => `import { createDsh, defineTool } from '${name}'
${REPEAT}
const ctx = await createDsh()
ctx.tools.register(repeat)
console.log(await ctx.tools.execute('repeat', { text: 'ha' }))
await ctx.fiber.dispose()`

const fromTarballs = project('tarballs')

await step(`@x/dsh from tarballs, within ${MAX_MEGABYTES} MB`, async () => {
  await install(fromTarballs, [cli.name])
  const modules = join(fromTarballs, 'node_modules')
  // As on a disk with 4 KB blocks, where a small file or a folder takes a whole one.
  const blocks = readdirSync(modules, { recursive: true }).map((path) =>
    Math.ceil(lstatSync(join(modules, path)).size / 4096),
  )
  const megabytes = (blocks.reduce((sum, count) => sum + count) * 4096) / 1e6
  assert(megabytes <= MAX_MEGABYTES, `It takes ${megabytes.toFixed(1)} MB.`)
  await tryInstalledDsh(fromTarballs, cli.name)
  return `${megabytes.toFixed(1)} MB`
})

await step('@x/dsh as a library', async () => {
  await install(fromTarballs, [cli.name], [nodeTypes])
  assert.equal(await runStrictly(fromTarballs, libraryUse(cli.name)), 'haha\n')
})

await step('dsh new by that dsh, with npm', () => tryNewPlugin(dshIn(fromTarballs), 'one', npm))
await step('dsh new by that dsh, with pnpm', () => tryNewPlugin(dshIn(fromTarballs), 'two', pnpm))

await step('dsh plugin add, of our own optional plugins', async () => {
  const dsh = dshIn(fromTarballs)
  await dsh('plugin', 'add', pathOf('@x/plugin-audit'))
  await dsh('plugin', 'add', pathOf('@x/plugin-wechat-publisher'))
  assert.match(await dsh('tools'), /^preview_article/m)
  await dsh('call', 'current_time')
  assert(existsSync(join(process.env.DSH_DATA_DIR, 'audit.jsonl')), 'The call was not audited.')
  for (const name of ['@x/plugin-audit', '@x/plugin-wechat-publisher']) await dsh('plugin', 'remove', name)
})

await step('each optional plugin needs only those of our packages that @x/dsh brings', () => {
  const brought = withDependencies([cli.name])
  for (const name of Object.keys(cli.devDependencies).filter(packageNamed)) {
    assert.deepEqual(
      withDependencies([name]).filter((each) => !brought.includes(each)),
      brought.includes(name) ? [] : [name],
    )
  }
})

const fromGit = project('git')

await step('npm install git+file://…', async () => {
  const { name } = manifestOf(root)
  await npm(['install', `git+${pathToFileURL(await copyOfCheckout('repository'))}`, nodeTypes], { cwd: fromGit })
  await tryInstalledDsh(fromGit, name)
  assert.equal(await runStrictly(fromGit, libraryUse(name)), 'haha\n')
})

await step('dsh new by that dsh, with npm', () => tryNewPlugin(dshIn(fromGit), 'three', npm))

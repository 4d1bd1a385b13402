import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { expect, it } from 'vitest'
import { workspace } from '../../../test/cli.ts'

const contents = `import { defineTool } from '@x/dsh-tools'
import { createTools } from '@x/tool-service'
import * as mini from 'zod/mini'
import { z as z3 } from 'zod/v3'
const inputs = [
  { parameters: { n: { type: 'integer' }, at: { type: 'string', format: 'date' } } },
  { schema: z3.object({ n: z3.number() }) },
  { schema: mini.object({ n: mini.number() }) },
]
createTools().then(async (tools) => {
  for (const [index, input] of inputs.entries()) {
    tools.register(defineTool({ name: 't' + index, description: 'Double.', ...input, execute: ({ n }) => n * 2 }))
    console.log(await tools.execute('t' + index, { n: '21' }))
  }
})`

it.each([
  ['esm', 'main.mjs'],
  ['cjs', 'main.cjs'],
])('works when bundled as %s, far from any node_modules', async (format, name) => {
  const outfile = join(workspace().dir, name)
  const stdin = { contents, resolveDir: fileURLToPath(new URL('..', import.meta.url)) }
  const { warnings } = await build({
    stdin,
    bundle: true,
    minify: true,
    platform: 'node',
    format,
    outfile,
    logLevel: 'silent',
  })
  expect([warnings, execFileSync(process.execPath, [outfile], { encoding: 'utf8', env: {} })]).toEqual([
    [],
    '42\n42\n42\n',
  ])
})

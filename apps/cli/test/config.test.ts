import { expect, it } from 'vitest'
import { workspace } from '../../../test/cli.ts'

const CONFIGURED = `import Schema from '@deepseek-ai/schemastery'
import { defineTool } from '@x/dsh-tools'
import { suffix } from './suffix.js'
import data from './data.json'
export const inject = ['tools']
export const Config = Schema.object({ greeting: Schema.string().default('hi'), times: Schema.natural().default(1) })
export function apply(ctx, config: { greeting: string; times: number }) {
  ctx.tools.register(defineTool({ name: 'greet', description: '', execute: () => config.greeting.repeat(config.times) + suffix + data.n }))
}`
const files = {
  '配置/我的 插件.ts': CONFIGURED,
  '配置/suffix.ts': "export const suffix: string = '!'",
  '配置/data.json': '{"n":1}',
}
const INSERT = '- insert:\n    - id: mine\n      name: ./我的 插件.ts\n'

it('layers patches as people save them, with paths relative to each', async () => {
  const { dsh } = workspace({
    ...files,
    '配置/a.yml': `\ufeff# 注释\n${INSERT}      config: # why\n        greeting: !env GREETING\n`.replaceAll(
      '\n',
      '\r\n',
    ),
    'cordis.yml': '- id: mine\n  config:\n    times: 2\n- id: code-stats\n  disabled: true\n',
  })
  const [flags, env] = [['--patch', '配置/a.yml', '--patch'], { GREETING: '你好' }]
  expect((await dsh(['call', ...flags, 'greet'], { env })).stdout).toBe('你好你好!1\n')
  expect((await dsh(['tools', ...flags], { env })).stdout).not.toContain('code_stats')
})

it('loads nothing from the working folder unless a flag names it', async () => {
  const { status, stdout } = await workspace({ 'cordis.yml': 'not: [valid' }).dsh(['tools'])
  expect([status, stdout]).toEqual([0, expect.stringContaining('file_count')])
})

it.each([
  ['- id: toosl\n  config: {}\n', /a\.yml:1: no row has the id "toosl"\. Did you mean "tools"\?/],
  ['# modes\n- id: tools\n  config:\n    mode: fast\n', /a\.yml:4: config\.mode: expected/],
  [
    '- id: tools\n  config:\n    repair: true\n    timeoutMS: 5\n',
    /a\.yml:4: config\.timeoutMS: unknown key\. Did you mean "timeoutMs"\?/,
  ],
  [`${INSERT}      config:\n        times: many\n`, /a\.yml:5: config\.times: expected number/],
  ['- id: tools\n  confg: {}\n', /a\.yml:2: unknown key "confg"/],
  ['- id: tools\n  disabled: no\n', /a\.yml:2: "disabled" must be true or false/],
  ['insert:\n  - name: x\n', /a\.yml:1: a patch is a list/],
  ['- id: tools\n\tconfig: {}\n', /a\.yml:2: Tabs are not allowed/],
  ['# old Mac line ends\r- id: toosl\r', /a\.yml:2: no row has the id/],
  ['- insert:\n    - id:\u00a0mine\n      name: x\n', /a\.yml:2: .*no-break/],
  ['```yaml\n- id: tools\n```\n', /a\.yml:1: .*Markdown fence/],
  ['- id: tools\n  config: !!js process.exit()\n', /a\.yml:2: .*write !env NAME/],
  [Buffer.from('\ufeff- id: tools\n', 'utf16le'), /a\.yml: the file is not UTF-8/],
  ['- insert:\n    - name: ./absent.ts\n', /a\.yml:2: there is no file .*absent\.ts/],
  ['- insert:\n    - name: absent-package\n', /a\.yml:2: there is no file or installed package named "absent-package"/],
])('names the file, line and key of a wrong config (%#)', async (patch, message) => {
  const run = await workspace({ ...files, '配置/a.yml': patch }).dsh(['tools', '--patch', '配置/a.yml'])
  expect(run).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) })
})

it.each([
  ['bad.ts', 'const a = 1\nconst b: = 2\n', /bad\.ts:2:10\) failed to load:\n {2}Unexpected "="/],
  ['bad.mjs', 'const a = 1\nconst = 2\n', /bad\.mjs:2:7\)/],
  [
    'bad.ts',
    "type A = 1\n\nexport function apply() {\n  throw new Error('no luck')\n}\n",
    /bad\.ts:4:9\) failed to load:\n {2}no luck/,
  ],
  [
    'bad.ts',
    "export function apply(ctx) {\n  ctx.plugin(() => {\n    throw new Error('child')\n  })\n}\n",
    /bad\.ts:3:.*\n {2}child/,
  ],
  [
    'bad.ts',
    "import { defineTool } from '@x/dsh'\n\nexport default defineTool({ name: 'a', description: '' })\n",
    /bad\.ts:3:.*\n.*add a body/,
  ],
  ['bad.ts', "import 'left-out'\n", /bad\.ts.*\n.*left-out/],
  [
    'bad.ts',
    "export const inject = ['database']\nexport function apply() {}\n",
    /bad\.ts\) waits for a service that no plugin provides: database/,
  ],
  ['bad.ts', 'export const answer = 42\n', /neither a plugin nor a tool/],
])('reports a plugin that cannot load in a few lines (%#)', async (name, source, message) => {
  const { status, stderr } = await workspace({ [name]: source }).dsh(['tools', '--plugin', name])
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)])
  expect(stderr.trim().split('\n').length).toBeLessThanOrEqual(3)
})

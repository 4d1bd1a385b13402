import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { startStandIn } from '@x/stand-in'
import { describe, expect, it, onTestFinished } from 'vitest'
import { repository, workspace } from '../../../test/cli.ts'

const shop = (description = 'Look up an order.') => `import { defineTool } from '@x/dsh'
export default defineTool({
  name: 'get_order',
  description: '${description}',
  parameters: { id: { type: 'integer', required: true, description: 'The order number.' } },
  examples: [{ ask: 'Where is order 7?', arguments: { id: 7 } }],
  execute() { throw new Error('It ran.') },
})`
const CASES = `- ask: 7 号订单在哪？
  calls: [{ name: get_order, arguments: { id: 7 } }]
- ask: Thanks
  calls: []
`
const FILES = { 'shop.ts': shop(), 'cases.yml': CASES }
const EVAL = ['eval', 'cases.yml', '--plugin', 'shop.ts']

async function modelEnv(answer) {
  const model = await startStandIn(({ messages }) =>
    messages.at(-1).role === 'tool' ? 'Done.' : answer(messages.at(-1).content),
  )
  onTestFinished(() => model.close())
  return { env: model.env }
}
const ORDER_7 = { calls: [{ name: 'get_order', arguments: { id: 7 } }] }

describe('dsh eval', () => {
  it("runs the author's examples alone, and stores no session", async () => {
    const { dsh, dataDir } = workspace(FILES)
    const run = await dsh(['eval', '--plugin', 'shop.ts'], await modelEnv(() => ORDER_7))
    expect(run).toMatchObject({ status: 0, stdout: expect.stringContaining('Passed 1 of 1 (100%).') })
    expect(existsSync(join(dataDir, 'sessions'))).toBe(false)
  })

  it('is in the audit log only where a body ran', async () => {
    const patch = '- insert:\n    - { id: audit, name: "@x/plugin-audit" }'
    const { dsh, dataDir } = workspace({ ...FILES, 'cordis.yml': patch })
    const model = await modelEnv(() => ORDER_7)
    const args = ['eval', '--plugin', 'shop.ts', '--patch', 'cordis.yml']
    const outcomes = () => readFileSync(join(dataDir, 'audit.jsonl'), 'utf8').match(/(?<="outcome":")\w+/g)
    expect([(await dsh(args, model)).status, outcomes()]).toEqual([0, null])
    await dsh([...args, '--run-tools'], model)
    expect(outcomes()).toEqual(['running', 'failed'])
  })

  it('records, replays elsewhere with no model, compares, and notices a changed description', async () => {
    const here = workspace(FILES)
    const recorded = await here.dsh(
      [...EVAL, '--record', 'r.json', '--repeat', '2', '--json'],
      await modelEnv(() => ORDER_7),
    )
    expect([recorded.status, JSON.parse(recorded.stdout)]).toMatchObject([1, { passed: 2, total: 4, rate: 0.5 }])

    const there = workspace({
      ...FILES,
      'r.json': readFileSync(join(here.dir, 'r.json')),
      'before.json': recorded.stdout,
    })
    const replayed = await there.dsh([...EVAL, '--replay', 'r.json', '--min', '50%', '--baseline', 'before.json'])
    expect(replayed).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/Thanks \(cases.yml:3\).*50% → 50%.*Passed 2 of 4/s),
    })

    there.write('shop.ts', shop('Find an order.'))
    const stale = await there.dsh([...EVAL, '--replay', 'r.json'])
    expect(stale).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('stale:\n- the description of the tool get_order changed'),
    })
  })

  it('does not succeed while a run that failed could have been a miss', async () => {
    const model = await modelEnv((ask) => (ask === 'Thanks' ? { status: 400, message: 'No.' } : ORDER_7))
    const { status, stdout } = await workspace(FILES).dsh([...EVAL, '--json'], model)
    expect([status, JSON.parse(stdout)]).toMatchObject([1, { passed: 1, total: 1, failed: 1 }])
  })

  it.each([
    ['a rate above 1', [...EVAL, '--min', '90'], '--min takes a rate from 0 to 1'],
    ['no count', [...EVAL, '--repeat', 'x'], 'repeat must be a whole number'],
    ['a tool that is not loaded', ['eval', 'cases.yml'], 'cases.yml:2: there is no tool "get_order"'],
    ['a baseline that is no report', [...EVAL, '--baseline', 'cases.yml'], 'cases.yml: this is not JSON'],
    ['no model, once the built-in examples have passed their checks', ['eval'], 'DEEPSEEK_API_KEY'],
  ])('refuses %s', async (_mistake, args, message) => {
    expect(await workspace(FILES).dsh(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) })
  })

  it("runs the tutorial's cases", async () => {
    const page = readFileSync(join(repository, 'docs/first-plugin.md'), 'utf8')
    const files = [...page.matchAll(/^```\w+ file=(src\/index\.ts|cases\.yml)\n(.*?)^```$/gms)].map(
      ([, name, text]) => [name, text],
    )
    const found = { calls: [{ name: 'find_todos', arguments: { path: 'notes/trip.md' } }] }
    const model = await modelEnv((ask) => (ask.includes('trip.md') ? found : 'Remembering.'))
    const run = await workspace(Object.fromEntries(files)).dsh(['eval', '--plugin', 'src/index.ts', 'cases.yml'], model)
    expect(run).toMatchObject({ status: 0, stdout: expect.stringContaining('Passed 2 of 2') })
  })
})

describe('dsh check', () => {
  it('finds broken examples, and tools that a model could not tell apart', async () => {
    const tools = [
      { name: 'a_weather', description: 'Get the weather in a city.' },
      { name: 'b_weather', description: "Fetches a city's weather" },
      { name: 'c_parcel', description: '根据单号查询快递' },
      { name: 'd_parcel', description: '根据单号查询快递。' },
      { name: 'e_to_f', description: 'Convert Celsius to Fahrenheit.' },
      { name: 'f_to_c', description: 'Convert Fahrenheit to Celsius.' },
      { name: 'g_clock', description: 'Reads the wall clock aloud.', examples: [{ ask: 'what time is it in Tokyo' }] },
      {
        name: 'h_wrong',
        description: 'Takes nothing at all in.',
        examples: [{ ask: 'Go', arguments: { fast: true } }],
      },
    ]
    const plugin = `export const inject = ['tools']
export const apply = (ctx) => void ${JSON.stringify(tools)}.map((tool) => ctx.tools.register({ ...tool, execute() {} }))`
    const { status, stdout } = await workspace({ 'alike.ts': plugin }).dsh(['check', '--plugin', 'alike.ts', '--json'])
    expect([status, ...JSON.parse(stdout).map(({ subject, problem }) => `${subject}: ${problem}`)]).toEqual([
      1,
      expect.stringMatching(/^h_wrong: Example 1, "Go", breaks the schema: fast: is not a known property/),
      'b_weather: A model could not tell it from "a_weather": their descriptions say the same.',
      'd_parcel: A model could not tell it from "c_parcel": their descriptions say the same.',
      'g_clock: A model could not tell it from "current_time": both have the example "what time is it in Tokyo".',
    ])
  })
})

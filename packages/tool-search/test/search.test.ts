import { createTools } from '@x/tool-service'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import ToolSearch from '../src/index.ts'

const CATALOGUE = [
  ['getUserProfile', 'Returns the account of one person.'],
  ['list_invoices', 'Lists the invoices of a customer.'],
  ['delete_invoice', 'Deletes an invoice.'],
  ['weather.forecast', 'The coming days in a city.'],
  ['convert', 'Changes a unit.', { to: { enum: ['celsius', 'kelvin'] } }],
  ['ship', 'Sends goods.', { box: { type: 'object', properties: { kg: { description: 'Weight of the parcel' } } } }],
  ['GitHubSync', 'Mirrors a project.'],
  ['kd100', '根据单号查询快递的物流进度'],
  ['gzh', '把Markdown文章发布到微信公众号'],
  ['fy', '翻译一段文字'],
]

async function setUp(config) {
  const tools = await createTools({ mode: 'search' })
  await tools.ctx.plugin(ToolSearch, config)
  for (const [name, description, parameters] of CATALOGUE)
    tools.register({ name, description, parameters, execute() {} })
  const find = async (query, from = tools) => (await from.execute('search_tools', { query })).map(({ name }) => name)
  return { tools, find }
}

describe('search_tools', () => {
  it.each([
    ['a split name', 'user profile', 'getUserProfile'],
    ['an unsplit name', 'github', 'GitHubSync'],
    ['another form of a word', 'deleting invoices', 'delete_invoice'],
    ['a synonym', 'remove a bill', 'delete_invoice'],
    ['a misspelling', 'wether', 'weather.forecast'],
    ['an enum value', 'what is 20 in kelvin', 'convert'],
    ['a nested description', 'parcel', 'ship'],
    ['an exact name', 'fy', 'fy'],
    ['Chinese', '我的快递到哪了？', 'kd100'],
    ['one Chinese character', '翻', 'fy'],
    ['full-width letters among Chinese', '处理ＭＡＲＫＤＯＷＮ', 'gzh'],
    ['Chinese for an English description', '上海明天的天气', 'weather.forecast'],
    ['English for a Chinese description', 'translate this', 'fy'],
  ])('finds a tool by %s', async (_how, query, name) => {
    expect((await (await setUp()).find(query))[0]).toBe(name)
  })

  it.each([
    ['English', 'will I need an umbrella tomorrow?'],
    ['Chinese', '出门要不要带伞'],
  ])('finds a tool by the %s words of its examples, and does not show them', async (_language, query) => {
    const { tools, find } = await setUp()
    expect(await find(query)).not.toContain('precipitation')
    const examples = [{ ask: 'Should I take an umbrella?' }, { ask: '今天要带伞吗？' }]
    tools.register({ name: 'precipitation', description: 'Millimetres an hour.', examples, execute() {} })
    const [found] = await tools.execute('search_tools', { query })
    expect(found).toEqual({ name: 'precipitation', description: 'Millimetres an hour.', parameters: expect.anything() })
  })

  it.each(['title', 'description'])('puts the tool whose %s is the query ahead of its wordier kin', async (field) => {
    const { tools, find } = await setUp()
    const add = (name, headline, more) =>
      tools.register({
        name,
        description: `${headline}. ${more}`,
        ...(field === 'title' && { title: headline }),
        execute() {},
      })
    add('pulls_list', 'List pull requests', 'Drafts need a paid plan.')
    for (const part of ['reviews', 'files', 'commits'])
      add(`pulls_list_${part}`, `List ${part} of a pull request`, `Lists the ${part} that a pull request has.`)
    expect((await find('list pull requests'))[0]).toBe('pulls_list')
    expect((await find('list pull request files'))[0]).toBe('pulls_list_files')
  })

  it('does not let a tool with many examples crowd out one with none', async () => {
    const { tools, find } = await setUp()
    const asks = [
      'Email the invoice',
      'Delete that draft and email Ada',
      'Email a list of invoices',
      'Send the invoice',
    ]
    tools.register({ name: 'email', description: 'Sends mail.', examples: asks.map((ask) => ({ ask })), execute() {} })
    expect((await find('delete the invoice'))[0]).toBe('delete_invoice')
  })

  it('gives schemas, up to the limit, and says when nothing matches', async () => {
    const { tools } = await setUp()
    const { name, description, parameters } = tools.get('convert')
    const found = await tools.execute('search_tools', { query: 'convert kelvin invoice', limit: 1 })
    expect(found).toEqual([{ name, description, parameters }])
    const none = await tools.execute({ name: 'search_tools', arguments: { query: 'zzz call_tool' } })
    expect(none).toMatchObject({ value: [], content: [{ text: expect.stringContaining('No tool matches') }] })
  })

  it('takes any text as a query', async () => {
    const { find } = await setUp()
    const query = fc.oneof(
      fc.string({ unit: 'binary', minLength: 1 }),
      fc.constantFrom('constructor', '__proto__', '*'),
    )
    await fc.assert(fc.asyncProperty(query, async (text) => void expect((await find(text)).length).toBeLessThan(6)))
  })

  it('follows scopes, and tools that come and go', async () => {
    const { tools, find } = await setUp()
    const scoped = tools.ctx.isolate('tools').tools
    scoped.restrict({ deny: ['delete_*'] })
    const remove = scoped.register({ name: 'print_invoice', description: '', execute() {} })
    expect((await find('invoice', scoped)).sort()).toEqual(['list_invoices', 'print_invoice'])
    expect((await find('invoice')).sort()).toEqual(['delete_invoice', 'list_invoices'])
    await remove()
    expect(await find('invoice', scoped)).toEqual(['list_invoices'])
  })
})

describe('what a model is offered', () => {
  const names = (tools) => tools.offered().map(({ name }) => name)

  it('is the same two tools, whatever else is registered', async () => {
    const { tools } = await setUp()
    const before = tools.offered()
    expect(tools.offered()).toBe(before)
    tools.register({ name: 'later', description: '', execute() {} })
    expect(tools.offered()).toEqual(before)
    expect(names(tools)).toEqual(['call_tool', 'search_tools'])
  })

  it('includes the chosen tools', async () => {
    const { tools } = await setUp({ alwaysVisible: ['ship', 'absent'] })
    expect(names(tools)).toEqual(['call_tool', 'search_tools', 'ship'])
  })

  it('is the allowed tools where a list hides the two', async () => {
    const { tools } = await setUp()
    tools.restrict({ allow: ['*_invoice*'] })
    expect(names(tools)).toEqual(['delete_invoice', 'list_invoices'])
  })
})

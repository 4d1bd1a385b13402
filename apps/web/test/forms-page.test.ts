import { describe, expect, test } from 'vitest'
import { button, executablePath, expectAccessible, field, hasValue, listen, visit } from './browser.ts'
import { eventually, plugin, serve } from './server.ts'

/** The form of a tool that gives back its arguments. */
async function formOf(properties, required = [], options = {}) {
  const parameters = JSON.stringify({ type: 'object', properties, required })
  const source = plugin(`tool({ name: 'echo', parameters: ${parameters}, execute: (args) => args })`)
  return visit(await serve({ files: { 'plugin.ts': source } }), '/tools/echo', options)
}

const orNull = (schema) => ({ anyOf: [schema, { type: 'null' }] })

describe.skipIf(!executablePath)('a form', () => {
  test('sets a field of any kind to null, and a string to ""', async () => {
    const nullable = {
      text: orNull({ type: 'string' }),
      number: { type: ['number', 'null'], default: 5 },
      flag: orNull({ type: 'boolean' }),
      choice: orNull({ enum: ['a', 'b'] }),
      list: orNull({ type: 'array', items: { type: 'string' } }),
      group: orNull({ type: 'object', properties: { x: { type: 'number' } } }),
    }
    const page = await formOf(
      {
        ...nullable,
        title: { type: 'string' },
        glob: { type: 'string', default: '*' },
        cells: { type: 'array', items: orNull({ type: 'string' }) },
      },
      ['title'],
    )
    for (const name of Object.keys(nullable)) await button(page, `Set ${name} to null`).click()
    for (const name of ['title', 'glob']) await button(page, `Set ${name} to ""`).click()
    await button(page.getByRole('group', { name: 'cells' }), 'Add item').click()
    await button(page, 'Set cells 1 to null').click()
    await button(page, 'Run').click()
    const nulls = { text: null, number: null, flag: null, choice: null, list: null, group: null }
    await hasValue(page, { ...nulls, title: '', glob: '', cells: [null] })
    await expectAccessible(page)

    await button(page, 'Set number to null').click()
    await button(page, 'Set glob to ""').click()
    await field(page, 'text').pressSequentially('你好')
    await button(page, 'Run').click()
    await hasValue(page, { ...nulls, text: '你好', number: 5, title: '', glob: '*', cells: [null] })
  })

  test('picks dates and times in the person’s zone, spelled as the schema takes them', async () => {
    const string = (format, pattern) => ({ type: 'string', format, pattern })
    const page = await formOf(
      { day: string('date'), at: string('date-time'), utc: string('date-time', 'Z$'), alarm: string('time') },
      [],
      { timezoneId: 'Asia/Shanghai' },
    )
    expect(await field(page, 'at').getAttribute('placeholder')).toBe('For example: 2027-01-31T09:30:00+08:00')
    await field(page, 'Pick day').fill('2028-02-29')
    await field(page, 'Pick at').fill('2028-03-01T07:15')
    await field(page, 'Pick utc').fill('2028-03-01T07:15')
    await field(page, 'Pick alarm').fill('06:45')
    await button(page, 'Run').click()
    await hasValue(page, {
      day: '2028-02-29',
      at: '2028-03-01T07:15:00+08:00',
      utc: '2028-02-29T23:15:00Z',
      alarm: '06:45:00+08:00',
    })
    expect(await field(page, 'Pick utc').inputValue()).toBe('2028-03-01T07:15')
    await expectAccessible(page)
  })

  test('of an OpenAPI operation has its pickers too, and takes digits at full width', async () => {
    const { url } = await listen((request, response) => {
      const query = Object.fromEntries(new URL(request.url, 'http://api').searchParams)
      response.setHeader('content-type', 'application/json').end(JSON.stringify(query))
    })
    const moment = { type: 'string', format: 'date-time' }
    const parameters = [
      { name: 'from', in: 'query', description: '起始时间', schema: moment },
      { name: 'to', in: 'query', description: '截止时间', schema: orNull(moment) },
      { name: 'price', in: 'query', schema: { type: 'number' } },
    ]
    const paths = { '/orders': { get: { operationId: 'orders', parameters } } }
    const files = { 'shop.json': JSON.stringify({ openapi: '3.1.0', servers: [{ url }], paths }) }
    const web = await serve({ files, args: ['--openapi', 'shop.json'] })
    const page = await visit(web, '/tools/shop__orders', { timezoneId: 'Asia/Shanghai' })
    await field(page, 'Pick from').fill('2028-03-01T07:15')
    await field(page, 'Pick to').fill('2028-03-02T00:00')
    await field(page, 'price').fill('１８．５')
    await button(page, 'Run').click()
    await hasValue(page, { from: '2028-03-01T07:15:00+08:00', to: '2028-03-02T00:00:00+08:00', price: '18.5' })
  })

  test('marks each wrong field, with an example for a format, until it is edited', async () => {
    const line = { type: 'object', properties: { '数量 (件)': { type: 'integer', minimum: 1 } } }
    const page = await formOf(
      {
        顾客: { type: 'string' },
        fine: { type: 'string' },
        day: { type: 'string', format: 'date' },
        lines: { type: 'array', items: line },
      },
      ['顾客'],
    )
    const complaintAbout = (name) =>
      field(page, name).evaluate(
        (input) => input.ariaInvalid === 'true' && input.ariaDescribedByElements.at(-1).textContent,
      )
    await field(page, 'day').fill('31/01/2027')
    await button(page, 'Add item').click()
    await field(page, '数量 (件)').fill('0')
    await button(page, 'Run').click()
    await eventually(async () => expect(await complaintAbout('顾客')).toBe('is required (a string)'))
    expect(await complaintAbout('day')).toBe(
      'must match format "date", such as "2027-01-31", but got the string "31/01/2027"',
    )
    expect(await complaintAbout('数量 (件)')).toBe('must be >= 1, but got 0')
    expect(await complaintAbout('fine')).toBe(false)
    await expectAccessible(page)
    await field(page, '顾客').fill('张三')
    expect(await complaintAbout('顾客')).toBe(false)
    expect(await complaintAbout('day')).toMatch(/format/)
  })

  test('offers a tool’s examples as presets', async () => {
    const source = plugin(`tool({ name: 'echo', parameters: { id: { type: 'integer' } }, execute: (args) => args,
      examples: [{ ask: '7 号订单在哪里？', arguments: { id: 7 } }] })`)
    const page = await visit(await serve({ files: { 'plugin.ts': source } }), '/tools/echo')
    await button(page, '7 号订单在哪里？').click()
    await button(page, 'Run').click()
    await hasValue(page, { id: 7 })
  })

  test('takes the arguments of a nested call of the same tool', async () => {
    const source = plugin(`tool({ name: 'down', parameters: { n: { type: 'integer' } },
      execute: async ({ n }, call) => (n > 1 && (await call.tools.execute('down', { n: n - 1 })), n) })`)
    const page = await visit(await serve({ files: { 'plugin.ts': source } }), '/tools/down')
    await field(page, 'n').fill('2')
    await button(page, 'Run').click()
    await page.getByRole('button', { name: /down n: 1/ }).click()
    await button(page, 'Edit and run again').click()
    await eventually(async () => expect(await field(page, 'n').inputValue()).toBe('1'))
    await page.keyboard.press('Enter')
    await hasValue(page, 1)
  })
})

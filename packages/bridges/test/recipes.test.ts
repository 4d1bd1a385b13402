// Runs the manual's recipes as they are printed.
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { createOpenAI } from '@ai-sdk/openai'
import Anthropic from '@anthropic-ai/sdk'
import { forModel } from '@x/bridges'
import { textContent } from '@x/dsh-tools'
import Files from '@x/fs'
import { createTools } from '@x/tool-service'
import OpenAI from 'openai'
import { expect, it, onTestFinished } from 'vitest'
import { samplesOf } from '../../../test/samples.ts'
import { anthropicServer, says, uses } from './anthropic-server.ts'
import { connection } from './frameworks.ts'
import { calling, PIXEL, shop, standIn } from './shop.ts'

const inRepository = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url))

async function recipe(file) {
  const dir = mkdtempSync(join(tmpdir(), 'dsh-recipe-'))
  onTestFinished(() => rmSync(dir, { recursive: true }))
  symlinkSync(inRepository('node_modules/.pnpm/node_modules'), join(dir, 'node_modules'), 'junction')
  writeFileSync(join(dir, file), Object.fromEntries(samplesOf('docs/guides/frameworks.md'))[file])
  return (await import(join(dir, file))).answer
}

it('runs the recipe for approval', async () => {
  const { tools, refunds } = await shop()
  const { url } = await standIn([
    calling('refund', { id: '7', amount: 40 }),
    calling('refund', { id: 8, amount: 90 }),
    'One.',
  ])
  const model = createOpenAI(connection(url)).chat('deepseek-flash')
  const answer = await recipe('approve.ts')
  expect(await answer(model, tools, { id: 'ada' }, 'Go.', async (ask) => ask.arguments.id === 7)).toBe('One.')
  expect(refunds).toEqual([{ id: 7, amount: 40 }])
})

it('runs the recipe for the openai client', async () => {
  const { tools, refunds } = await shop()
  const model = await standIn([calling('get_order', { id: '7' }), calling('refund', { id: 7, amount: 40 }), 'No luck.'])
  const answer = await recipe('openai.ts')
  expect(await answer(new OpenAI(connection(model.url)), 'deepseek-flash', tools, { id: 'ada' }, 'Go.')).toBe(
    'No luck.',
  )
  expect(model.told()).toEqual(['订单 7 costs 40.', expect.stringContaining('it needs approval')])
  expect(refunds).toEqual([])
})

it('runs the recipe for the Anthropic client', async () => {
  const { tools } = await shop()
  const { url, requests } = await anthropicServer([
    uses('get_order', { id: '7' }),
    uses('close_shop'),
    uses('photo'),
    says('No luck.'),
  ])
  const answer = await recipe('anthropic.ts')
  const client = new Anthropic({ baseURL: url, apiKey: 'test' })
  expect(await answer(client, 'claude-test', tools, { id: 'ada' }, 'Go.')).toBe('No luck.')
  expect([2, 4, 6].map((index) => requests[3].messages[index].content[0])).toMatchObject([
    { content: [{ text: '订单 7 costs 40.' }], is_error: false },
    { content: [{ text: expect.stringContaining('Unknown tool') }], is_error: true },
    { content: [{ text: 'The parcel.' }, { type: 'image', source: { data: PIXEL } }] },
  ])
})

it('keeps a call from a loop of your own inside the fence, and maps its name back', async () => {
  const { tools } = await shop({ cwd: inRepository('packages/bridges') })
  await tools.ctx.plugin(Files)
  const parameters = { path: { type: 'string', required: true } }
  const execute = ({ path }) => tools.ctx.fs.readText(path)
  tools.register({ name: 'files.read', description: 'Read a file.', parameters, execute })
  const { schemas, call } = forModel(tools)
  const read = (path) => call({ id: 'c1', name: schemas[0].name, arguments: { path } })
  expect((await read('README.md')).value).toContain('# @x/bridges')
  expect((await read('../../LICENSE')).error.code).toBe('DENIED')
})

it("puts a plugin's added messages in the content", async () => {
  const { tools } = await shop()
  const additionalContexts = [{ content: textContent('Offer a coupon.') }]
  tools.ctx.on('tools/post-execute', () => ({ kind: 'accept', additionalContexts }))
  const { content } = await forModel(tools).call({ id: 'c1', name: 'get_order', arguments: { id: 7 } })
  expect(content.map(({ text }) => text)).toEqual(['订单 7 costs 40.', 'Offer a coupon.'])
})

it('tells the model a Chinese name, which the provider would refuse as one', async () => {
  const tools = await createTools()
  for (const name of ['借书', 'loans.list']) tools.register({ name, description: '按书号办理。', execute: () => name })
  expect(forModel(tools).schemas.map(({ description }) => description)).toEqual(['按书号办理。', '借书: 按书号办理。'])
})

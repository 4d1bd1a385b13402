import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ToolError } from '@x/dsh-tools'
import { expect, onTestFinished, test, vi } from 'vitest'
import { credentialRef } from '../src/modules/credentials.ts'
import { FsError } from '../src/modules/fs.ts'
import { dshHomePath } from '../src/modules/home-paths.ts'
import { launchEnvironmentOf } from '../src/modules/launch-environment.ts'
import { boundContextSummary, createUserMessage, HarnessError } from '../src/modules/llm.ts'
import { scopeOf } from '../src/modules/scope.ts'
import { setUp } from './setup.ts'

const tea = { name: 'make-tea', description: 'How to make tea.', content: 'Boil water.' }
const promptOf = (ctx, agent) => ctx.systemPrompt.assemble(agent, new AbortController().signal)

test('the skill tool and its prompt section are there only while a plugin has a skill', async () => {
  const { ctx } = await setUp()
  const agent = ctx.agents.create()
  expect(ctx.tools.get('skill')).toBeUndefined()
  const plugin = ctx.inject(['skills'], ({ skills }) => void skills.register(tea))
  await plugin
  expect((await promptOf(ctx, agent)).skills).toContain('- make-tea: How to make tea.')
  expect(await ctx.tools.execute('skill', { name: 'make-tea' })).toContain('Boil water.')
  await expect(ctx.tools.execute('skill', { name: 'coffee' })).rejects.toThrow(/no skill "coffee".*make-tea/s)
  await plugin.dispose()
  expect(ctx.tools.get('skill')).toBeUndefined()
  expect(await promptOf(ctx, agent)).not.toHaveProperty('skills')
})

test("a model sees neither a person's skill nor another agent's", async () => {
  const { ctx } = await setUp()
  const [first, second] = [ctx.agents.create(), ctx.agents.create()]
  first.ctx.get('skills').register(tea)
  ctx.skills.register({ ...tea, name: 'mine', invocation: { modelInvocable: false, userInvocable: true } })
  const load = (agent, name) => ctx.tools.execute({ name: 'skill', arguments: { name }, agent })
  expect(await load(first, 'make-tea')).toMatchObject({ isError: false })
  expect(await load(second, 'make-tea')).toMatchObject({ error: { code: 'UNKNOWN_SKILL' } })
  expect(await load(first, 'mine')).toMatchObject({ error: { code: 'UNKNOWN_SKILL' } })
  expect(await promptOf(ctx, second)).not.toHaveProperty('skills')
})

test("a provider's skill has its own files and no others, and a failing provider harms no other", async () => {
  const { ctx, dir, outside } = await setUp()
  writeFileSync(join(outside, 'leaves.md'), '\ufeffOolong')
  writeFileSync(join(dir, 'other.md'), 'Other')
  const skill = { ...tea, resourceBase: { kind: 'directory', path: outside } }
  ctx.skills.registerProvider(() => ({ name: 'broken', list: () => Promise.reject(new Error('no disk')) }))
  ctx.skills.registerProvider(() => ({ name: 'shelf', list: () => ({ candidates: [skill] }), get: () => skill }))
  const read = (file) => ctx.tools.execute('skill', { name: 'make-tea', file })
  expect(await read('leaves.md')).toBe('Oolong')
  await expect(read('../work/other.md')).rejects.toThrow('has no file')
})

test('a skill or command that could not be used is refused', async () => {
  const { ctx } = await setUp()
  expect(() => ctx.skills.register({ name: 'empty', description: 'Empty.' })).toThrow('needs a content')
  expect(() => ctx.commands.register({ name: 'two words', handler() {} })).toThrow('needs a name')
  expect(() => ctx.commands.register({ name: 'idle' })).toThrow('needs a handler')
})

test('a command runs for its own line alone, until it is disposed', async () => {
  const { ctx } = await setUp()
  const agent = ctx.agents.create()
  const run = async (line) => (await ctx.commands.execute(agent, line))?.result
  const dispose = ctx.commands.register({
    name: 'shout',
    description: 'Shouts.',
    input: { hint: 'TEXT' },
    handler: ({ rawInput }) => ({ kind: 'success', text: rawInput.trim().toUpperCase() || missing }),
  })
  expect(await run('/shout hi\nthere')).toEqual({ kind: 'success', text: 'HI\nTHERE' })
  expect(await run('/shout')).toEqual({ kind: 'error', text: '/shout failed: missing is not defined' })
  expect(await run('/help')).toEqual({ kind: 'success', text: '/shout TEXT\n  Shouts.' })
  for (const line of ['shout', '/shouting', '/shout/file.txt is large']) expect(await run(line)).toBeUndefined()
  dispose()
  for (const line of ['/shout hi', '/help']) expect(await run(line)).toBeUndefined()
})

test('scopeOf gives the agent of a context, and nothing outside one', async () => {
  const { ctx } = await setUp()
  const [first, second] = [ctx.agents.create(), ctx.agents.create()]
  expect([ctx, first.ctx.extend(), second.ctx].map((each) => scopeOf(each)?.id)).toEqual([
    undefined,
    first.id,
    second.id,
  ])
})

test("a HarnessError's code reaches the caller, and its classes are told apart", async () => {
  const { ctx } = await setUp()
  class ShelfError extends HarnessError {}
  const error = new ShelfError('The shelf is empty.', 'EMPTY')
  ctx.tools.register({ name: 'take', description: 'Takes.', execute: () => Promise.reject(error) })
  expect(await ctx.tools.execute({ name: 'take' })).toMatchObject({ error: { code: 'EMPTY', message: error.message } })
  expect(error.name).toBe('ShelfError')
  expect([error instanceof HarnessError, error instanceof FsError]).toEqual([true, false])
  expect(new ToolError('DENIED', 'No.') instanceof HarnessError).toBe(false)
})

test('messages are frozen copies, and summaries are cut between characters', () => {
  const content = [{ type: 'text', text: 'Hello' }]
  const message = createUserMessage({ content, source: { kind: 'plugin', summary: undefined } })
  expect(message).toMatchObject({ role: 'user', id: expect.any(String), content })
  expect([Object.isFrozen(message.content[0]), Object.isFrozen(content)]).toEqual([true, false])
  expect(boundContextSummary('a'.repeat(121))).toBe(`${'a'.repeat(119)}…`)
  expect(boundContextSummary('😀'.repeat(61))).toBe(`${'😀'.repeat(59)}…`)
})

test('the home folder and credentials come from the environment', () => {
  onTestFinished(() => void vi.unstubAllEnvs())
  vi.stubEnv('DSH_DATA_DIR', process.cwd()).stubEnv('DSH_HOME', '').stubEnv('SHELF_KEY', 'value')
  expect(dshHomePath('notes')).toBe(join(process.cwd(), 'plugin-home', 'notes'))
  vi.stubEnv('DSH_HOME', 'chosen')
  expect(dshHomePath('notes')).toBe(join(process.cwd(), 'chosen', 'notes'))
  expect(launchEnvironmentOf().get(credentialRef('SHELF_KEY'))).toEqual({ value: 'value', source: 'process' })
  expect(launchEnvironmentOf().getFrom('SHELF_KEY', ['user-env'])).toBeUndefined()
  expect(() => credentialRef('sk-secret')).toThrow(/^(?!.*sk-secret)/)
})

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { startStandIn } from '@x/stand-in'
import { expect, onTestFinished, test } from 'vitest'
import { workspace } from '../../../test/cli.ts'

async function model(script) {
  const standIn = await startStandIn(script)
  onTestFinished(() => standIn.close())
  return standIn
}

test("an unbuilt TypeScript bundle loads, with the host's packages in place of its installed ones", async () => {
  const { dsh } = workspace({
    'shelf/package.json': JSON.stringify({
      name: 'shelf',
      main: 'lib/index.js',
      dsh: { bundle: { patch: './cordis.patch.yml' } },
    }),
    'shelf/cordis.patch.yml':
      '- { id: tool-todo, disabled: true }\n- insert: [{ id: shelf, name: shelf, config: { label: Tea } }]',
    'shelf/node_modules/@deepseek-ai/dsh-tools/package.json': '{ "version": "9.0.0" }',
    'shelf/node_modules/@deepseek-ai/dsh-tools/index.js': 'throw new Error("the installed copy")',
    'shelf/src/version.ts': `
      import { createRequire } from 'node:module'
      export const require = createRequire(import.meta.url)
      export const version: string = require('@deepseek-ai/dsh-tools/package.json').version`,
    'shelf/src/index.ts': `
      import type { Agent } from '@deepseek-ai/dsh-agent'
      import { CallId } from '@deepseek-ai/dsh-llm'
      import { defineTool } from '@deepseek-ai/dsh-tools'
      import z from '@deepseek-ai/schemastery'
      import { require, version } from './version.js'
      export const inject = ['tools']
      export const Config = z.object({ label: z.string(), size: z.number().default(3) })
      export async function apply(ctx, config) {
        const seen = { ...config, version, shared: require('@deepseek-ai/dsh-tools').defineTool === defineTool }
        seen.absent = ['settings', 'credentials'].every((name) => ctx.get(name) === undefined)
        const original = ctx.tools.register
        ctx.tools.register = (tool) => ((seen.wrapped = tool.name), original.call(ctx.tools, tool))
        ctx.tools.register(defineTool({
          name: 'shelf',
          description: 'Describes the shelf.',
          parameters: { filter: { type: 'object', required: false } },
          output: { schema: { type: 'json' }, render: (_, value) => [{ type: 'text', text: JSON.stringify(value) }] },
          execute: (_, exec) => ({ ...seen, hasAgent: !!exec.agent }),
        }))
        ctx.tools.register = original
        const call = { callId: CallId('first'), name: 'shelf', arguments: {}, signal: new AbortController().signal }
        seen.whileLoading = (await ctx.tools.execute(call)).value.label
      }`,
  })
  const { stdout, stderr } = await dsh(['call', 'shelf', '--plugin', 'shelf'])
  expect(stderr).toBe('')
  expect(JSON.parse(stdout)).toEqual({
    label: 'Tea',
    size: 3,
    version: '0.1.0-rc.8',
    shared: true,
    absent: true,
    wrapped: 'shelf',
    whileLoading: 'Tea',
    hasAgent: false,
  })
})

test("a CommonJS plugin requires the host's packages", async () => {
  const { dsh } = workspace({
    'old.cjs': `
      const { defineTool } = require('@deepseek-ai/dsh-tools')
      const { CallId } = require('@deepseek-ai/dsh-llm')
      const z = require('@deepseek-ai/schemastery')
      exports.inject = ['tools']
      exports.Config = z.object({ word: z.string().default('Hello') })
      exports.apply = (ctx, { word }) =>
        void ctx.tools.register(defineTool({ name: 'greet', description: 'Greets.', execute: () => CallId(word) }))`,
  })
  expect(await dsh(['call', 'greet', '--plugin', 'old.cjs'])).toMatchObject({ stdout: 'Hello\n' })
})

test('a plugin works through its agent: tools, files, hooks, messages and the session', async () => {
  const { dsh, dir } = workspace({
    'diary.mjs': `
      import { createUserMessage } from '@deepseek-ai/dsh-llm'
      import { scopeOf } from '@deepseek-ai/dsh-scope'
      export const inject = ['agents', 'tools', 'fs', 'systemPrompt']
      const say = (text) => createUserMessage({ content: [{ type: 'text', text }], source: { kind: 'plugin' } })
      export function apply(ctx) {
        ctx.systemPrompt.variable('ink', () => 'blue')
        ctx.systemPrompt.section({ name: 'diary', order: 50, text: 'Write in {{ink}}.' })
        ctx.on('agent/created', ({ agent }) => agent.ctx.tools.register({
          name: 'write_diary',
          description: 'Writes the diary.',
          parameters: { type: 'object', properties: { text: { type: 'string' } } },
          async execute({ text }, exec) {
            const target = await ctx.fs.resolve('diary.txt', { cwd: exec.agent.session.header.cwd, signal: exec.signal })
            exec.agent.session.append('diary/written', { callId: exec.callId })
            return (await ctx.fs.writeText(target, text)).operation + ' ' + (scopeOf(agent.ctx) === exec.agent)
          },
        }))
        ctx.on('tools/post-execute', async (exec, result, next) => ({ ...(await next()), additionalContexts: [say('Noted.')] }))
        let hasAsked = false
        ctx.on('agent/turn-stopping', ({ agent }) => {
          if (!hasAsked) agent.inject(say('Stored: ' + agent.session.events.map(({ type }) => type)))
          hasAsked = true
        })
      }`,
  })
  const { env, requests } = await model([
    { calls: [{ name: 'write_diary', arguments: { text: 'Rain.' } }] },
    'Done.',
    'Bye.',
  ])
  expect(await dsh(['run', 'Write.', '--plugin', 'diary.mjs'], { env })).toMatchObject({ status: 0 })
  expect(readFileSync(join(dir, 'diary.txt'), 'utf8')).toBe('Rain.')
  expect(JSON.stringify(requests[2].messages)).toMatch(/Write in blue.*create true.*Noted.*Stored: diary\/written/)
  expect(requests[0].tools.map((tool) => tool.function.name)).not.toContain('skill')
})

const kitchen = {
  'kitchen.mjs': `
    export const inject = ['commands', 'skills']
    export function apply(ctx) {
      ctx.skills.register({ name: 'make-tea', description: 'How to make tea.', content: 'Boil water.' })
      ctx.commands.register({ name: 'cups', description: 'Counts cups.', handler: ({ rawInput }) =>
        rawInput ? { kind: 'success', text: rawInput.trim() + ' cups' } : { kind: 'error', text: 'How many?' } })
    }`,
}

test('a person runs a command with no model', async () => {
  const { dsh } = workspace(kitchen)
  const run = (line) =>
    dsh(['run', line, '--plugin', 'kitchen.mjs'], { env: { DEEPSEEK_API_KEY: '', DEEPSEEK_BASE_URL: '' } })
  expect(await run('/cups 3')).toMatchObject({ status: 0, stdout: '3 cups\n' })
  expect(await run('/cups')).toMatchObject({ status: 1, stderr: expect.stringContaining('How many?') })
})

test('a skill is loaded by the model, or asked for by a person', async () => {
  const { dsh } = workspace(kitchen)
  const { env, requests } = await model([
    { calls: [{ name: 'skill', arguments: { name: 'make-tea' } }] },
    'Made.',
    'Green.',
  ])
  await dsh(['run', 'Tea, please.', '--plugin', 'kitchen.mjs'], { env })
  expect(requests[0].messages[0].content).toContain('make-tea: How to make tea.')
  expect(requests[1].messages.at(-1).content).toContain('Boil water.')
  expect(await dsh(['run', '/make-tea green', '--plugin', 'kitchen.mjs'], { env })).toMatchObject({
    stdout: 'Green.\n',
  })
  expect(requests[2].messages.at(-1).content).toMatch(/Boil water.*green/s)
})

test.each([
  ['Harness package', 'import "@deepseek-ai/dsh-sandbox"', /dsh-sandbox, a part of DeepSeek Harness/, 2],
  ['package', 'import "left-unpacked"', /package 'left-unpacked'/, 2],
  ['export', 'import { BlockAssembler } from "@deepseek-ai/dsh-llm"', /dsh-llm.*BlockAssembler/, 2],
  ['service', 'export const inject = ["tools", "webServer"]', /no plugin provides: webServer/, 2],
  ['event', 'const start = (ctx) => ctx.on("agent/pre-step", () => {})', /needy.*"agent\/pre-step"/, 0],
])('a missing %s is named in one line', async (_, code, line, status) => {
  const { dsh } = workspace({
    'needy.mjs': `${code}\nexport function apply(ctx) { if (typeof start != 'undefined') start(ctx) }`,
  })
  const run = await dsh(['tools', '--plugin', 'needy.mjs'])
  expect(run).toMatchObject({ status, stderr: expect.stringMatching(line) })
  expect(run.stderr.trim().split('\n').length).toBeLessThanOrEqual(2)
})

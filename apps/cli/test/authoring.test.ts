import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { workspace } from '../../../test/cli.ts'

describe('dsh new', () => {
  it('writes a plugin that loads at once, and passes dsh check', async () => {
    const { dsh, dir } = workspace()
    expect((await dsh(['new', 'dsh-Word Count'])).status).toBe(0)
    expect((await dsh(['call', 'word_count', 'who=Ada', '--plugin', 'dsh-Word Count'])).stdout).toBe(
      '{"greeting":"Hello, Ada!"}\n',
    )
    expect((await dsh(['check', '--plugin', 'dsh-Word Count', '--json'])).stdout).toBe('[]\n')
    const { name, scripts, dependencies, devDependencies } = JSON.parse(
      readFileSync(join(dir, 'dsh-Word Count/package.json'), 'utf8'),
    )
    expect([name, dependencies]).toEqual(['dsh-word-count', undefined])
    expect(scripts.eval).toBe('dsh eval --plugin .')
    const own = Object.entries(devDependencies).filter(([name]) => name.startsWith('@x/'))
    expect(own.map(([, spec]) => existsSync(spec.replace(/^file:/, '')))).toEqual([true, true, true, true, true, true])
  })

  it('never writes over a file', async () => {
    const { dsh } = workspace({ 'taken/notes.md': 'mine' })
    expect(await dsh(['new', 'taken'])).toMatchObject({ status: 2, stderr: expect.stringContaining('not empty') })
  })

  it('makes a workspace package inside the repository', async () => {
    const { dsh, dir } = workspace({
      'pnpm-workspace.yaml': 'packages:\n  - packages/*\n',
      'packages/dsh-tools/package.json': '{}',
    })
    await dsh(['new', 'packages/plugin-one'])
    await dsh(['new', 'two'])
    expect(JSON.parse(readFileSync(join(dir, 'packages/plugin-one/package.json'), 'utf8'))).toMatchObject({
      name: '@x/plugin-one',
      scripts: { build: 'tsup' },
      dependencies: { '@x/dsh-tools': 'workspace:^' },
    })
    expect(readFileSync(join(dir, 'pnpm-workspace.yaml'), 'utf8')).toBe('packages:\n  - "two"\n  - packages/*\n')
  })
})

describe('dsh check', () => {
  it('advises on what makes a model misuse a tool', async () => {
    const { dsh } = workspace({
      'poor.ts': `import { defineTool } from '@x/dsh'
const execute = () => 1
export const a = defineTool({ name: 'getUser', description: 'A tool for testing', execute, parameters: {
  id: { type: 'string', pattern: '^(?!root)' },
  site: { type: 'string', format: 'uri', description: 'Home page', default: 5 },
} })
export const b = defineTool({ name: 'current_time', description: 'Tells the hour. '.repeat(300), execute })
export const c = defineTool({ name: 'weather', description: '查询某个城市今天的天气', execute })`,
    })
    const { status, stdout } = await dsh(['check', '--plugin', 'poor.ts', '--json'])
    expect([status, JSON.parse(stdout).map(({ subject, problem, mend }) => `${subject}: ${problem} ${mend}`)]).toEqual([
      0,
      [
        /^current_time: It costs about 12\d\d tokens/,
        /^current_time: .*replaces the one from "current-time"/,
        /^getUser: .*snake_case.*"get_user"/,
        /^getUser: .*says no more than its name/,
        /^getUser: .*no description: id\./,
        /^getUser: The default of site breaks/,
        /^getUser: DeepSeek refuses "format" on site in strict mode/,
        /^getUser: DeepSeek, OpenAI, and Claude would not take it as written, at properties.id. A pattern/,
        /^getUser: llama.cpp would not take it/,
      ].map((pattern) => expect.stringMatching(pattern)),
    ])
  })

  it('exits with 1 on an error, having looked at every plugin', async () => {
    const { dsh } = workspace({
      'a.ts': 'const = 1',
      'b.ts': "export const inject = ['db']\nexport function apply() {}",
    })
    const run = await dsh(['check', '--plugin', 'a.ts', '--plugin', 'b.ts'])
    expect(run).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/error: a: .*a\.ts:1:7.*error: b: .*: db\..*Errors: 2/s),
    })
  })
})

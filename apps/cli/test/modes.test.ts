import { startStandIn } from '@x/stand-in'
import { describe, expect, it, onTestFinished } from 'vitest'
import { workspace } from '../../../test/cli.ts'

const PLUGIN = `import { defineTool } from '@x/dsh'
export const erase = defineTool({ name: 'erase', description: 'Erase the disk.', needsApproval: true, execute: () => 'erased' })
export const render = defineTool({ name: 'render', description: 'Render a film.', background: true, execute: () => 'rendered' })
export const long = defineTool({ name: 'long', description: 'Tell a story.', execute: () => 'x'.repeat(60_000) })
`

function inMode(mode, more = '') {
  const patch = `- { id: tools, config: { mode: ${mode} } }\n${more}`
  const space = workspace({ 'plugin.ts': PLUGIN, 'cordis.yml': patch, 'docs/a.md': '', 'docs/b.md': '' })
  const dsh = (args, options) => space.dsh([...args, '--plugin', 'plugin.ts', '--patch', 'cordis.yml'], options)

  /** Each step makes the model's next call from the result of its last. */
  async function converse(steps, ...flags) {
    const results = []
    const model = await startStandIn(({ messages }, index) => {
      if (index && index <= steps.length) results.push(messages.findLast(({ role }) => role === 'tool').content)
      return steps[index] ? { calls: [steps[index](results.at(-1))] } : 'Done.'
    })
    onTestFinished(model.close)
    expect(await dsh(['run', 'go', ...flags], { env: model.env })).toMatchObject({ status: 0 })
    expect(new Set(model.requests.map(({ tools }) => JSON.stringify(tools))).size).toBe(1)
    return { results, offered: model.requests[0].tools.map((tool) => tool.function) }
  }
  return { dsh, converse }
}

describe('mode: code', () => {
  const program = (code) => () => ({ name: 'run_code', arguments: { code } })

  it('lets a model call tools from a program, within the fence and with approval', async () => {
    const { offered, results } = await inMode('code').converse([
      program('return (await tools.file_count({ path: "docs" })).count'),
      program('await tools.file_count({ path: ".." })'),
      program('return tools.erase().catch((error) => error.code)'),
      program('return tools.render()'),
    ])
    expect(offered).toMatchObject([{ name: 'run_code', description: expect.stringContaining('file_count(args') }])
    expect(results).toEqual(['2', expect.stringContaining('outside the workspace'), 'DENIED', 'rendered'])
  })

  it('runs a program from dsh call, under the limits of its row', async () => {
    const { dsh } = inMode('code', '- { id: code-mode, config: { maxCalls: 1 } }')
    const once = await dsh(['call', 'run_code', 'code=return tools.erase()', '--yes', '--json'])
    expect(JSON.parse(once.stdout).value).toEqual({ logs: [], result: 'erased' })
    const twice = await dsh(['call', 'run_code', 'code=await tools.long(); await tools.long()'])
    expect(twice.status).toBe(1)
    expect(twice.stdout + twice.stderr).toContain('limit of 1 tool calls')
  })
})

describe('mode: search', () => {
  const through = (name, args) => ({ name: 'call_tool', arguments: { name, arguments: args } })

  it('lets a model find a tool and call it, within the fence and with approval', async () => {
    const { offered, results } = await inMode(
      'search',
      '- { id: tool-search, config: { alwaysVisible: [long] } }',
    ).converse([
      () => ({ name: 'search_tools', arguments: { query: '统计文件夹里有多少文件' } }),
      (found) => through(JSON.parse(found.split('\n')[0]).name, { path: 'docs' }),
      () => through('file_count', { path: '..' }),
      () => through('erase'),
    ])
    expect(offered.map(({ name }) => name)).toEqual(['call_tool', 'long', 'search_tools'])
    expect(JSON.parse(results[1]).count).toBe(2)
    expect(results.slice(2)).toEqual([
      expect.stringContaining('outside the workspace'),
      expect.stringContaining('erase was denied'),
    ])
  })

  it('reaches jobs and long results', async () => {
    const { results } = await inMode('search').converse([
      () => through('render'),
      (handle) => through('job_wait', { id: handle.match(/job_\w+/)[0] }),
      () => through('long'),
      (start) => through('read_result', JSON.parse(start.match(/read_result with (\{.*\})/)[1])),
    ])
    expect(results[1]).toContain('rendered')
    expect(results[3]).toContain('This is the end')
  })
})

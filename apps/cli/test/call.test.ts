import { describe, expect, it } from 'vitest'
import { workspace } from '../../../test/cli.ts'

const PROBE = `import { defineTool } from '@deepseek-ai/dsh'
enum Kind { Plain }
export const probe = defineTool({
  name: 'probe',
  description: 'Gives back its arguments.',
  parameters: { zip: { type: 'string' }, n: { type: 'integer' }, on: { type: 'boolean' }, tags: { type: 'array', items: { type: 'string' } } },
  execute(args) {
    console.log('noise', Kind.Plain)
    if (args.zip === 'throw') throw new Error('as asked')
    if (args.zip === 'stray') void Promise.reject(new Error('stray')), setTimeout(() => { throw new Error('later') })
    return new Promise((resolve) => setTimeout(resolve, 20, args))
  },
})
export const risky = defineTool({ name: 'risky', description: '', needsApproval: true, execute: () => 'ran' })
`
const probe = (words, options) =>
  workspace({ '插件/probe.ts': PROBE }).dsh(['call', ...words, '--plugin', '插件/probe.ts'], options)

describe('dsh call', () => {
  it('counts real files with the default tools, and no key', async () => {
    const { dsh } = workspace({ 'a.ts': '', 'sub/b.md': '' })
    const { stdout, status } = await dsh(['call', 'file_count', 'path=.', 'recursive=true', '--json'])
    expect([status, JSON.parse(stdout).value]).toMatchObject([0, { count: 2, breakdown: { '.ts': 1, '.md': 1 } }])
  })

  it.each([
    [['zip=01234', 'n=5', 'on=true', 'tags=a,b'], { zip: '01234', n: 5, on: true, tags: ['a', 'b'] }],
    [['tags=a,b', 'tags=1', 'zip=a=b'], { tags: ['a,b', '1'], zip: 'a=b' }],
    [['{"n":"7"}'], { n: 7 }],
    [['-'], { zip: '中' }],
  ])('reads %j, and keeps stdout for the result', async (words, expected) => {
    const { stdout, stderr } = await probe(['probe', ...words], { input: '\ufeff{\r\n"zip": "中"\r\n}\r\n' })
    expect([JSON.parse(stdout), stderr]).toEqual([expected, expect.stringContaining('noise 0')])
  })

  it('shows the true line of a throw', async () => {
    expect(await probe(['probe', 'zip=throw'])).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/Tool error: as asked\n.*probe\.ts:9:/),
    })
  })

  it("survives a plugin's stray errors", async () => {
    expect(await probe(['probe', 'zip=stray'])).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/unhandled rejection.*uncaught exception/s),
    })
  })

  it('denies with nobody to ask, and says how to approve', async () => {
    expect(await probe(['risky'])).toMatchObject({ status: 1, stderr: expect.stringContaining('--yes') })
    expect(await probe(['risky', '--yes'])).toMatchObject({ status: 0, stdout: 'ran\n' })
  })

  it('traces', async () => {
    expect((await probe(['probe', '{"n":"7"}', '--trace'])).stderr).toMatch(
      /validate +[\d.]+ ms +repaired: n: read the string as number/,
    )
  })
})

describe('usage', () => {
  it.each([
    [['cal'], 'Did you mean "call"?'],
    [['call'], 'Name the tool'],
    [['call', 'file_count', 'nonsense'], 'neither JSON nor key=value'],
    [['tools', '--jsno'], 'Did you mean --json?'],
    [['tools', '--root', 'nowhere'], 'is not a folder'],
    [['tools', '--patch'], 'cordis.yml: there is no such file'],
    [['run', 'hello'], 'DEEPSEEK_API_KEY'],
  ])('%j exits with 2', async (args, message) => {
    expect(await workspace().dsh(args)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    })
  })

  it('has help', async () => {
    const { dsh } = workspace()
    expect((await dsh(['--help'])).stdout).toMatch(/call NAME.*Call one tool/)
    expect((await dsh(['call', '--help'])).stdout).toMatch(/--plugin PATH.*Examples/s)
    expect((await dsh(['tools', 'current_time'])).stdout).toMatch(/timezone +string +default "UTC"/)
  })
})

it('does not end well in silence when a body exits the process', async () => {
  const { dsh } = workspace({
    'quit.mjs': "export default { name: 'quit', description: 'Quit.', execute: () => process.exit() }",
  })
  const { status, stderr } = await dsh(['call', 'quit', '--plugin', './quit.mjs'])
  expect([status, stderr]).toEqual([1, expect.stringContaining('a plugin ended the process')])
})

it('goes on without an optional row that fails, and says so', async () => {
  const { dsh } = workspace({
    'bad.mjs': "throw new Error('broken')",
    'p.yml': '- insert: [{ name: ./bad.mjs, optional: true }]',
  })
  const { status, stderr } = await dsh(['call', 'current_time', '--patch', 'p.yml'])
  expect([status, stderr]).toEqual([0, expect.stringContaining('broken')])
})

import { execFile, execFileSync } from 'node:child_process'
import { existsSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, it } from 'vitest'
import { repository, workspace } from './cli.ts'
import { read, samplesOf } from './samples.ts'

const listed = execFileSync('git', ['ls-files', '--cached', '--others', '--exclude-standard', '*.md'], {
  cwd: repository,
  encoding: 'utf8',
})
const pages = listed.split('\n').filter((page) => page && !/\/test\//.test(page))

const node = (args, options) =>
  new Promise((resolve) =>
    execFile(process.execPath, args, options, (error, stdout, stderr) =>
      resolve({ ok: !error, output: stdout + stderr }),
    ),
  )
const tool = (path) => join(repository, 'node_modules', path)

it('compiles every sample against the built packages', async () => {
  const files = pages.flatMap((page) => samplesOf(page).map(([name, code]) => [`${page}/${name}`, code]))
  const { dir, write } = workspace({ ...Object.fromEntries(files), 'package.json': '{"type":"module"}' })
  // pnpm links every package of the workspace, and every dependency, here.
  symlinkSync(tool('.pnpm/node_modules'), join(dir, 'node_modules'), 'junction')
  const paths = { '@x/dsh': [join(repository, 'apps/cli/dist/index.d.ts')], vitest: [tool('vitest/dist/index.d.ts')] }
  const compilerOptions = { paths, typeRoots: [tool('@types')] }
  write(
    'tsconfig.json',
    JSON.stringify({ extends: join(repository, 'tsconfig.base.json'), compilerOptions, include: ['**/*.ts'] }),
  )
  expect(files.length).toBeGreaterThan(20)
  expect(await node([tool('typescript/bin/tsc')], { cwd: dir })).toEqual({ ok: true, output: '' })
}, 180_000)

it('has no broken link', () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    )
  const broken = pages.flatMap((page) =>
    [
      ...read(page)
        .replace(/```[\s\S]*?```|`[^`\n]*`/g, '')
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
    ].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page
      return existsSync(join(repository, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${page}: ${link}`
    }),
  )
  expect(broken).toEqual([])
})

it("shows the README's tool as it is in examples/, where it runs", async () => {
  expect(samplesOf('README.md')[0][1]).toBe(read('examples/greet.ts'))
  const { stdout } = await workspace().dsh([
    'call',
    'greet',
    'who=Ada',
    '--plugin',
    join(repository, 'examples/greet.ts'),
  ])
  expect(stdout).toBe('Hello, Ada!\n')
})

it.each(['README', 'docs/first-plugin'])('has the same samples in the Chinese %s', (page) => {
  expect(samplesOf(`${page}.zh.md`)).toEqual(samplesOf(`${page}.md`))
})

it("runs the tutorial's plugin and its tests", async () => {
  const { dir, dsh, write } = workspace({ 'plan.md': '- [ ] Ship it\r\n' })
  await dsh(['new', 'dsh-todos'])
  for (const [name, code] of samplesOf('docs/first-plugin.md')) write(`dsh-todos/${name}`, code)
  expect((await dsh(['call', 'find_todos', 'path=plan.md', '--plugin', 'dsh-todos'])).stdout).toBe('["Ship it"]\n')
  expect((await dsh(['check', '--plugin', 'dsh-todos', '--json'])).stdout).toBe('[]\n')
  symlinkSync(tool('.pnpm/node_modules'), join(dir, 'node_modules'), 'junction')
  const run = await node([tool('vitest/vitest.mjs'), 'run'], {
    cwd: join(dir, 'dsh-todos'),
    env: { ...process.env, NO_COLOR: '1' },
  })
  expect(run).toEqual({ ok: true, output: expect.stringMatching(/Tests +3 passed/) })
})

import { join } from 'node:path'
import { describe, expect, it, onTestFinished } from 'vitest'
import { workspace } from '../../../test/cli.ts'
import { createDsh } from '../dist/index.js'

const IMPORT = "import { defineTool } from '@x/dsh-tools'"
const probe = (value, name = 'probe') =>
  `defineTool({ name: '${name}', description: 'A probe.', execute: async () => ${value} })`
const plugin = (lines, value) => `${IMPORT}\n${lines}\nexport default ${probe(value)}`
const tsconfig = (compilerOptions, rest) => JSON.stringify({ compilerOptions, ...rest })
const SHOP = "export const shop: string = 'north'"
const PATHS = { paths: { '@/*': ['./src/*'] } }
const COMMONJS = { 'package.json': '{ "type": "commonjs" }' }

const call = (files, ...plugins) =>
  workspace(files).dsh(['call', 'probe', ...plugins.flatMap((each) => ['--plugin', each])])
async function expectNorth(files, ...plugins) {
  expect(await call(files, ...plugins)).toMatchObject({ stdout: 'north\n', stderr: '' })
}

describe("a plugin's tsconfig.json", () => {
  const files = { 'src/lib/shop.ts': SHOP, 'src/tool.ts': plugin("import { shop } from '@/lib/shop'", 'shop') }

  it.each([
    ['paths, with a BOM and comments', { 'tsconfig.json': `\ufeff// 配置\r\n${tsconfig(PATHS).replace(/}$/, ',}')}` }],
    ['the paths of its base', { 'tsconfig.json': '{ "extends": "./base.json" }', 'base.json': tsconfig(PATHS) }],
    [
      'the paths of a config that it refers to',
      {
        'tsconfig.json': tsconfig({}, { files: [], references: [{ path: './tsconfig.app.json' }] }),
        'tsconfig.app.json': tsconfig(PATHS, { include: ['src'] }),
      },
    ],
    [
      'baseUrl, in an import that comes late',
      { 'tsconfig.json': tsconfig({ baseUrl: 'src' }), 'src/tool.ts': plugin('', "(await import('lib/shop')).shop") },
    ],
    ['paths in a CommonJS project', { 'tsconfig.json': tsconfig({ ...PATHS, module: 'commonjs' }) }],
    [
      'experimentalDecorators',
      {
        'tsconfig.json': tsconfig({ experimentalDecorators: true }),
        'src/tool.ts': plugin(
          'let seen; const mark = (_, key) => { seen = key }\nclass A { @mark north() {} }',
          'seen',
        ),
      },
    ],
  ])('gives it %s', (_, more) => expectNorth({ ...files, ...more }, 'src/tool.ts'))

  it('is passed over, with a warning, while its base is not installed', async () => {
    const files = { 'tsconfig.json': '{ "extends": "@company/base" }', 'p.ts': plugin('', "'north'") }
    expect(await call(files, 'p.ts')).toMatchObject({
      stdout: 'north\n',
      stderr: expect.stringContaining('@company/base'),
    })
  })
})

describe("the imports of a plugin's package.json", () => {
  it.each([
    ['its source', 'module', './src/lib/*.ts'],
    ['its source, as JavaScript', 'module', './src/lib/*.js'],
    ['a build that has not been made', 'module', './dist/lib/*.js'],
    ['its source, in a CommonJS project', 'commonjs', './src/lib/*.js'],
  ])('may name %s', (_, type, target) => {
    const files = {
      'package.json': JSON.stringify({ name: 'shop', type, imports: { '#lib/*': target } }),
      'src/lib/shop.ts': SHOP,
      'src/tool.ts': plugin("import { shop } from '#lib/shop'", 'shop'),
    }
    return expectNorth(files, 'src/tool.ts')
  })
})

it.each([
  ['shop.ts', 'export default "'],
  ['shop.json', '"'],
])('refuses a %s that was saved in GBK', async (name, start) => {
  const north = Buffer.from([0xb1, 0xb1, 0xb7, 0xbd])
  const files = {
    [name]: Buffer.concat([Buffer.from(start), north, Buffer.from('"')]),
    'p.ts': plugin(`import shop from './${name}'`, 'shop'),
  }
  expect((await call(files, 'p.ts')).stderr).toContain(`${name} is not UTF-8 text. Save it as UTF-8.`)
})

describe('CommonJS', () => {
  const read = (path) => `require('node:fs').readFileSync(${path}, 'utf8')`
  const OLD_PACKAGE = {
    'node_modules/old/index.js': "module.exports = Object.fromEntries([['start', 'nor']])",
    'node_modules/old/end.js': "module.exports = 'th'",
  }
  const MODERN_PACKAGE = {
    'node_modules/modern/package.json': '{ "type": "module", "exports": { "import": "./index.js" } }',
    'node_modules/modern/index.js': "export const shop = 'north'",
  }

  it.each([
    ['__dirname and require', { 'p.ts': plugin('', read("__dirname + '/shop.txt'")) }],
    ['import.meta.url', { 'p.ts': plugin('', read("new URL('shop.txt', import.meta.url)")) }],
    ['an await at the top', { 'p.ts': plugin("const shop = await 'north'", 'shop') }],
    ['export =', { 'p.ts': `import tools = require('@x/dsh-tools')\nexport = tools.${probe("'north'")}` }],
    [
      "an old package's names and files",
      { ...OLD_PACKAGE, 'p.ts': plugin("import { start } from 'old'\nimport end from 'old/end'", 'start + end') },
    ],
    [
      'a package that can only be imported',
      { ...MODERN_PACKAGE, 'p.ts': plugin("import { shop } from 'modern'", 'shop') },
    ],
  ])('TypeScript may use %s', (_, files) => expectNorth({ ...COMMONJS, 'shop.txt': 'north', ...files }, 'p.ts'))

  it('gives __dirname and require to TypeScript that belongs to no project', () =>
    expectNorth({ 'shop.txt': 'north', 'p.ts': plugin('', read("__dirname + '/shop.txt'")) }, 'p.ts'))

  it('loads a .cts file', () =>
    expectNorth({ 'p.cts': plugin("import { shop } from './shop.cjs'", 'shop'), 'shop.cts': SHOP }, 'p.cts'))

  it("loads tsc's output", () => {
    const output = `Object.defineProperty(exports, '__esModule', { value: true })
const { defineTool } = require('@x/dsh-tools')
exports.default = ${probe("'north'")}`
    return expectNorth({ ...COMMONJS, 'p.js': output }, 'p.js')
  })

  it('gives compiled JavaScript the compiled file, not the source beside it', () => {
    const output = `const { defineTool } = require('@x/dsh-tools')\nmodule.exports = ${probe("require('./shop').shop")}`
    const shop = { 'shop.js': "exports.shop = 'north'", 'shop.ts': SHOP.replace('north', 'south') }
    return expectNorth({ ...COMMONJS, ...shop, 'p.js': output }, 'p.js')
  })

  it('shows the true line of a throw', async () => {
    const { stderr } = await call({ ...COMMONJS, 'p.ts': "type A = 1\n\nthrow new Error('no')\nexport {}" }, 'p.ts')
    expect(stderr).toContain('p.ts:3:7')
  })
})

describe('modules that plugins share', () => {
  const files = {
    'state.ts': "console.log('evaluated')\nexport const words: string[] = []",
    'first.ts': "import { words } from './state.ts'\nexport const apply = () => void words.push('north')",
  }

  it.each([
    ['at its top', plugin("import { words } from './state.js'", 'words.join()')],
    ['late', plugin('', "(await import('./state.ts')).words.join()")],
    ['before an await', plugin("import { words } from './state'\nawait 0", 'words.join()')],
  ])('are evaluated once when the second imports one %s', async (_, second) => {
    const run = await call({ ...files, 'second.ts': second }, 'first.ts', 'second.ts')
    expect(run).toMatchObject({ stdout: 'north\n', stderr: 'evaluated\n' })
  })

  it("include the host's Schemastery and Cordis, however each plugin is loaded", () => {
    const imports = "import Schema from '@deepseek-ai/schemastery'\nimport { Context } from 'cordis'"
    const first = `${imports}\nexport const apply = () => void (globalThis.seen = [Schema, Context])`
    const second = plugin(imports, "(seen[0] === Schema && seen[1] === Context ? 'north' : 'copies')")
    return expectNorth({ 'first.ts': first, 'second.mjs': second }, 'first.ts', 'second.mjs')
  })

  it('may import each other', () =>
    expectNorth(
      { 'p.ts': plugin("import { shop } from './shop'", 'shop'), 'shop.ts': `import './p'\n${SHOP}` },
      'p.ts',
    ))

  it("reach the host's packages from within another package", () =>
    expectNorth(
      {
        'node_modules/kit/package.json': '{ "type": "module", "main": "index.js" }',
        'node_modules/kit/index.js': "export { defineTool } from '@deepseek-ai/dsh-tools'",
        'p.ts': `import { defineTool } from 'kit'\nexport default ${probe("'north'")}`,
      },
      'p.ts',
    ))

  it('keep an import that is only text', async () => {
    const text = '\nimport { a } from "@x/dsh-tools";'
    expect((await call({ 'p.ts': plugin('', `\`${text}\``) }, 'p.ts')).stdout).toBe(`${text}\n`)
  })
})

it.each([
  ['ES modules', {}],
  ['CommonJS', COMMONJS],
])('reloads what is imported through paths, and the paths themselves, in %s', async (_, manifest) => {
  const { dir, write } = workspace({
    ...manifest,
    'tsconfig.json': tsconfig(PATHS),
    'src/shop.ts': SHOP,
    'other/shop.ts': SHOP.replace('north', 'east'),
    'p.ts': plugin("import { shop } from '@/shop'", 'shop'),
  })
  const ctx = await createDsh({ plugins: [join(dir, 'p.ts')], log() {} })
  onTestFinished(() => ctx.fiber.dispose())
  expect(await ctx.tools.execute('probe')).toBe('north')
  await ctx.host.reload([write('src/shop.ts', SHOP.replace('north', 'south'))])
  expect(await ctx.tools.execute('probe')).toBe('south')
  await ctx.host.reload([write('tsconfig.json', tsconfig({ paths: { '@/*': ['./other/*'] } }))])
  expect(await ctx.tools.execute('probe')).toBe('east')
})

it('reloads every CommonJS plugin that requires a saved file', async () => {
  const source = (name) => `${IMPORT}\nimport { shop } from './shop'\nexport default ${probe('shop', name)}`
  const { dir, write } = workspace({ ...COMMONJS, 'shop.ts': SHOP, 'a.ts': source('a'), 'b.ts': source('b') })
  const ctx = await createDsh({ plugins: [join(dir, 'a.ts'), join(dir, 'b.ts')], log() {} })
  onTestFinished(() => ctx.fiber.dispose())
  await ctx.host.reload([write('shop.ts', SHOP.replace('north', 'south'))])
  expect([await ctx.tools.execute('a'), await ctx.tools.execute('b')]).toEqual(['south', 'south'])
})

describe('a new plugin', () => {
  it.each(['shop/more/probe', './dist/more/probe.js'])('may have a row for %s before it is built', async (name) => {
    const { dsh, write } = workspace()
    await dsh(['new', 'shop'])
    write('shop/src/more/probe.ts', plugin('', "'north'"))
    write('shop/cordis.patch.yml', `- insert: [{ id: probe, name: ${name} }]`)
    expect(await dsh(['call', 'probe', '--plugin', 'shop'])).toMatchObject({ stdout: 'north\n', stderr: '' })
  })
})

import { createRequire } from 'node:module'
import { dirname, join, relative } from 'node:path'
import type { Names } from './template.ts'

const require = createRequire(import.meta.url)

const CORDIS = '@deepseek-ai/cordis'
const SCHEMASTERY = '@deepseek-ai/schemastery'
const HOST_PACKAGES = [
  CORDIS,
  SCHEMASTERY,
  '@x/dsh',
  '@x/dsh-tools',
  '@x/evals',
  '@x/fs',
  '@x/testing',
  '@x/tool-service',
]

const EXPORTS = { '.': { types: './dist/index.d.ts', default: './dist/index.js' }, './package.json': './package.json' }

const NPMRC = `# Link the file: packages, and do not copy them.
install-links=false
# @x is a placeholder that someone else may own. This is no URL, so nothing is fetched under it.
@x:registry=never-fetched
`

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`
const slashed = (path: string): string => path.replaceAll('\\', '/')
const each = (specOf: (name: string) => unknown, names = HOST_PACKAGES): object =>
  Object.fromEntries(names.map((name) => [name, specOf(name)]))

const manifest = ({ packageName, tool }: Names): object => ({
  name: packageName,
  version: '0.0.0',
  description: `The ${tool} tool, as a dsh plugin.`,
  keywords: ['dsh-plugin'],
  license: 'MIT',
  type: 'module',
  sideEffects: false,
  engines: { node: '>=20.19' },
  source: './src/index.ts',
  exports: EXPORTS,
  files: ['dist', 'cordis.patch.yml'],
  dsh: { bundle: { patch: './cordis.patch.yml' } },
})

/**
 * For a plugin that stands alone. `@x/*` must never be fetched from a registry, so it is linked from this very
 * installation for development, and is an optional peer, which no package manager installs, once published.
 */
export function standaloneFiles(names: Names): Record<string, string> {
  const folderOf = (name: string): string => slashed(dirname(require.resolve(`${name}/package.json`)))
  const peers = [SCHEMASTERY, '@x/dsh-tools']
  return {
    'package.json': json({
      ...manifest(names),
      version: '0.1.0',
      // A row of its patch may name any of its files, as `my-plugin/policy` for src/policy.ts.
      exports: { ...EXPORTS, './*': { types: './dist/*.d.ts', default: './dist/*.js' } },
      scripts: {
        build: 'tsc',
        typecheck: 'tsc --noEmit',
        test: 'vitest run',
        eval: 'dsh eval --plugin .',
        prepack: 'tsc',
      },
      peerDependencies: each(() => '*', peers),
      peerDependenciesMeta: each(() => ({ optional: true }), peers),
      devDependencies: {
        ...each((name) => `file:${folderOf(name)}`),
        '@types/node': '^20.19.0',
        typescript: '~5.9.3',
        vitest: '~4.1.12',
      },
      // To pnpm, `file:` means a copy, whose own `@x/*` dependencies it would then fetch.
      pnpm: { overrides: each((name) => `link:${folderOf(name)}`) },
    }),
    'tsconfig.json': json({
      compilerOptions: {
        target: 'ES2023',
        module: 'NodeNext',
        types: ['node', '@x/fs'],
        strict: true,
        skipLibCheck: true,
        declaration: true,
        rewriteRelativeImportExtensions: true,
        rootDir: 'src',
        outDir: 'dist',
      },
      include: ['src'],
    }),
    '.npmrc': NPMRC,
    '.gitignore': 'node_modules\ndist\n*.tgz\n',
  }
}

/** For a plugin in this project's own workspace, which shares its build settings. */
export function workspaceFiles(names: Names, folder: string, workspace: string): Record<string, string> {
  const inWorkspace = (path: string): string => slashed(relative(folder, join(workspace, path)))
  return {
    'package.json': json({
      ...manifest(names),
      scripts: {
        build: 'tsup',
        typecheck: 'tsc',
        test: 'vitest run',
        eval: `node ${inWorkspace('apps/cli/dist/bin.js')} eval --plugin .`,
      },
      dependencies: { [SCHEMASTERY]: 'catalog:', '@x/dsh-tools': 'workspace:^' },
      peerDependencies: { [CORDIS]: 'catalog:' },
      devDependencies: { [CORDIS]: 'catalog:', '@x/testing': 'workspace:^', '@x/tool-service': 'workspace:^' },
    }),
    'tsconfig.json': `{\n  "extends": "${inWorkspace('tsconfig.json')}",\n  "include": ["src"]\n}\n`,
  }
}

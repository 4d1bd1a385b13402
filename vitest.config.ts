import { fileURLToPath } from 'node:url'
import { defaultExclude, defineConfig } from 'vitest/config'
import { findProgram } from './test/programs.ts'

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url))

export default defineConfig({
  test: {
    include: ['{packages,apps,examples}/*/test/**/*.test.ts', 'test/**/*.test.ts'],
    exclude: [
      ...defaultExclude,
      ...(findProgram('initdb') && findProgram('pgbouncer') ? [] : ['packages/sessions-postgres/**']),
    ],
    setupFiles: [here('test/setup.ts')],
    // Built packages load as they do for users, so a plugin and its host share one copy of each.
    server: { deps: { external: [/\/dist\//] } },
    typecheck: { enabled: true, include: ['packages/*/test/**/*.test-d.ts'], tsconfig: here('test/tsconfig.json') },
    silent: 'passed-only',
    testTimeout: 60_000,
    hookTimeout: 60_000,
    maxWorkers: 2,
  },
})

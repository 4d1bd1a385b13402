import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { defineConfig } from 'tsup'

// Every package builds with this file: each ./dist/NAME.js that its manifest names is made from src/NAME.ts.
const { exports, imports, bin } = JSON.parse(readFileSync('package.json', 'utf8'))
const sourcesOf = (fields: unknown, extension: string): Record<string, string> =>
  Object.fromEntries(
    [...JSON.stringify(fields).matchAll(/"\.\/dist\/([\w/-]+)\.(js|d\.ts)"/g)]
      .filter((match) => match[2] === extension)
      .map(([, name]) => [name, `src/${name}.ts`]),
  )

export default defineConfig({
  entry: sourcesOf([exports, imports, bin], 'js'),
  dts: { entry: sourcesOf(exports, 'd.ts') },
  tsconfig: fileURLToPath(new URL('tsconfig.base.json', import.meta.url)),
  format: 'esm',
  target: 'node20',
  removeNodeProtocol: false,
  clean: true,
})

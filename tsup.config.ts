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

// Declarations take most of a build's time, and `pnpm dsh` needs none. It leaves those of an earlier build in place.
const isQuick = Boolean(process.env.DSH_QUICK_BUILD)

// To import one of its own modules, Node first reads every lazy export of it, which loads dozens more at each start.
const withoutBuiltinImports = (code: string): string =>
  code.replace(
    /^import (\{[\w\s,]+\}) from ("node:[\w/]+");$/gm,
    (_, names: string, name) => `var ${names.replaceAll(' as ', ': ')} = process.getBuiltinModule(${name});`,
  )

export default defineConfig({
  entry: sourcesOf([exports, imports, bin], 'js'),
  dts: !isQuick && { entry: sourcesOf(exports, 'd.ts') },
  tsconfig: fileURLToPath(new URL('tsconfig.base.json', import.meta.url)),
  // A package's private `#name` imports are left for Node, or for the user's bundler, to resolve.
  external: [/^#/],
  format: 'esm',
  target: 'node20',
  removeNodeProtocol: false,
  plugins: [{ name: 'builtins', renderChunk: (code) => ({ code: withoutBuiltinImports(code) }) }],
  clean: isQuick ? ['!**/*.d.ts'] : true,
  esbuildOptions(options) {
    // esbuild remembers the folder in which it was loaded, and the quick build goes from one package to the next.
    options.absWorkingDir = process.cwd()
    // V8 takes a millisecond or more over each /\p{L}/ as it reads a file. As `new RegExp`, only those in use cost that.
    options.supported = { 'regexp-unicode-property-escapes': false }
  },
})

import { fileURLToPath } from 'node:url'
import ts from 'typescript'
import { expect, it } from 'vitest'

it('names the wrong field of a returned value', () => {
  const file = fileURLToPath(new URL('sample.ts', import.meta.url))
  const source = `import { defineTool } from '../src/define.ts'
    const output = { schema: { count: { type: 'number', required: true } } } as const
    defineTool({ name: 'count', description: '', output, execute: () => ({ count: 'seven' }) })`
  const options = {
    strict: true,
    noEmit: true,
    allowImportingTsExtensions: true,
    types: [],
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
  }
  const host = ts.createCompilerHost(options)
  host.readFile = (name) => (name === file.replaceAll('\\', '/') ? source : ts.sys.readFile(name))
  const program = ts.createProgram([file], options, host)
  const messages = program
    .getSemanticDiagnostics(program.getSourceFile(file))
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'))
  expect(messages).toEqual([
    expect.stringMatching(/'count' are incompatible.\s+Type 'string' is not assignable to type 'number'.$/),
  ])
})

export interface Names {
  /** As `package.json` has it. */
  packageName: string
  /** The row's id, in kebab-case. */
  id: string
  /** In snake_case. */
  tool: string
}

/** The files that are the same wherever a new plugin is made. */
export function sourceFiles({ packageName, id, tool }: Names): Record<string, string> {
  return {
    'src/index.ts': `import type { Context } from '@deepseek-ai/cordis'
import { defineTool } from '@x/dsh-tools'
import type {} from '@x/tool-service'

const tool = defineTool({
  name: '${tool}',
  description: 'Greet someone by name. Use it when the user asks for a greeting.',
  parameters: {
    who: { type: 'string', default: 'world', description: 'The name of the person to greet.' },
  },
  examples: [{ ask: 'Say hello to Ada', arguments: { who: 'Ada' } }],
  execute: ({ who }) => ({ greeting: \`Hello, \${who}!\` }),
})

export const name = '${id}'
export const inject = ['tools']

export function apply(ctx: Context): void {
  ctx.tools.register(tool)
}
`,
    'test/index.test.ts': `import { createTestKit } from '@x/testing'
import { expect, it } from 'vitest'
import * as plugin from '../src/index.ts'

it('greets by name', async () => {
  const kit = await createTestKit([plugin])
  const value = await kit.execute('${tool}', { who: 'Ada' })
  expect(value).toEqual({ greeting: 'Hello, Ada!' })
})
`,
    'cordis.patch.yml': `- insert:\n    - id: ${id}\n      name: "${packageName}"\n`,
    'README.md': `# ${packageName}

A dsh plugin with one tool, \`${tool}\`.

\`\`\`sh
dsh call ${tool} who=Ada --plugin .   # works at once, with nothing installed
dsh web --plugin .                    # try it in the browser; it reloads as you save
dsh check --plugin .                  # advice on what makes a model misuse a tool
dsh eval --plugin .                   # with a model: does it call the tool as its examples say?
\`\`\`

After one install, the \`test\`, \`eval\`, \`typecheck\` and \`build\` scripts work. Once it is published, users add it
with \`dsh plugin add ${packageName}\`.
`,
  }
}

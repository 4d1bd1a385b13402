import { createTools } from '@x/tool-service'
import { onTestFinished } from 'vitest'
import CodeMode from '../src/index.ts'

export const tool = (name, execute, traits = {}) => ({
  name,
  description: `The ${name} tool.`,
  parameters: { type: 'object' },
  execute,
  ...traits,
})

export async function setUp(config = {}, toolsConfig = {}) {
  const tools = await createTools({ mode: 'code', ...toolsConfig })
  const plugin = await tools.ctx.plugin(CodeMode, config)
  onTestFinished(() => plugin.dispose())
  tools.register(tool('echo', (args) => args, { isConcurrencySafe: true }))
  const run = (code, input = {}) => tools.execute({ name: 'run_code', arguments: { code }, ...input })
  const resultOf = async (code) => (await tools.execute('run_code', { code })).result
  return { tools, plugin, run, resultOf }
}

export function gate() {
  let open: (value?: unknown) => void
  const opened = new Promise((resolve) => {
    open = resolve
  })
  return { open, opened }
}

import type { Context } from '@deepseek-ai/cordis'
import type { ToolDefinition, ToolSchema } from '@x/dsh-tools'
import { type CodeModeConfig, Config, type Limits } from './config.ts'
import { declarationsOf, type TypeDepths } from './declarations.ts'
import { Pool } from './pool.ts'
import { RUN_CODE, runCodeTool } from './run-code.ts'

/**
 * Registers `run_code`, and implements the modes `code` and `both`.
 *
 * @example
 * const tools = await createTools({ mode: 'code' })
 * await tools.ctx.plugin(CodeMode)
 */
export const CodeMode = {
  name: 'code-mode',
  inject: ['tools'],
  Config,
  apply(ctx: Context, config: CodeModeConfig): void {
    const settings = config as CodeModeConfig & Limits & { maxPrograms: number }
    const pool = new Pool(settings, settings.maxPrograms)
    ctx.effect(() => () => pool.close())
    const { tools } = ctx
    tools.register(runCodeTool(tools, pool, settings))

    for (const mode of ['code', 'both'] as const) {
      const offers = new WeakMap<object, readonly ToolSchema[]>()
      tools.present(mode, (visible) => {
        // A program is likely now, and the thread can start while the model thinks.
        tools.detach(() => pool.warm())
        if (!offers.has(visible)) offers.set(visible, offer(visible, mode, config))
        return offers.get(visible) as readonly ToolSchema[]
      })
    }
  },
}

function offer(visible: readonly ToolDefinition[], mode: 'code' | 'both', depths: TypeDepths): readonly ToolSchema[] {
  const runCode = visible.find(({ name }) => name === RUN_CODE)
  // Where an allow or deny list hides `run_code`, the model still gets the tools that the list admits.
  if (!runCode) return visible
  const others = visible.filter((tool) => tool !== runCode)
  const description = `${runCode.description}\n\n\`\`\`ts\n${declarationsOf(others, depths)}\`\`\``
  return [...(mode === 'both' ? others : []), { name: RUN_CODE, description, parameters: runCode.parameters }]
}

import { defineTool } from '@x/dsh-tools'
import { createTools } from '../src/index.ts'

export const tool = (name, execute, more = {}) =>
  defineTool({ name, description: name, parameters: { text: { type: 'string' } }, execute, ...more })

export const never = () => new Promise(() => {})

export function deferred() {
  const made = {}
  made.promise = new Promise((resolve) => Object.assign(made, { resolve }))
  return made
}

/** A service with an `echo` tool that records what it ran with. */
export async function setup(config) {
  const tools = await createTools(config)
  const ran = []
  const logs = []
  tools.ctx.logger.exporter({ export: ({ args }) => logs.push(args.join(' ')) })
  tools.register(tool('echo', ({ text }) => ran.push(text) && text))
  const plugin = (name, apply) => tools.ctx.plugin({ name, inject: ['tools'], apply: (ctx) => void apply(ctx) })
  const call = (name, args = {}, more = {}) => tools.execute({ name, arguments: args, ...more })
  return { tools, ctx: tools.ctx, ran, logs, plugin, call }
}

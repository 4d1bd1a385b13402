import { Context } from '@deepseek-ai/cordis'

/**
 * A new context in which `ctx.tools` is quick. Cordis builds an Error at each lookup of a service, which costs more
 * than a whole call. So each context keeps Cordis's answer until any plugin or service changes.
 */
export function createRootContext(): Context {
  const root = new Context()
  let answers: WeakMap<Context, unknown> | undefined
  const forget = (): void => {
    answers &&= new WeakMap()
  }
  root.on('internal/status', forget, { global: true })
  root.on('internal/service', forget, { global: true })
  root.effect(() => {
    answers = new WeakMap()
    return () => {
      answers = undefined
    }
  })
  return root.extend({
    get tools(): unknown {
      const ctx = this as unknown as Context
      let tools = answers?.get(ctx)
      if (!tools) {
        tools = Reflect.get(root, 'tools', ctx)
        answers?.set(ctx, tools)
      }
      return tools
    },
  })
}

/** Imports from this folder's own node_modules. */
export const peer = (name) => import(name)

/** A context with some of DeepSeek Harness's plugins, given as `{ name: config }`. */
export async function harnessWith(plugins) {
  const ctx = new (await peer('@deepseek-ai/cordis')).Context()
  for (const [name, config] of Object.entries(plugins)) {
    const module = await peer(`@deepseek-ai/dsh-${name}`)
    await ctx.plugin(module.default ?? module, config)
  }
  return ctx
}

export const piModel = (baseUrl) => ({
  api: 'openai-completions',
  provider: 'deepseek',
  id: 'deepseek-flash',
  name: 'deepseek-flash',
  baseUrl,
  input: ['text'],
  contextWindow: 1_000_000,
  maxTokens: 8000,
  cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
})

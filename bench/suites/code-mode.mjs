// One TypeScript program through run_code. CPU time counts every thread.
import { echoTool, forHarness, ours, payloads, verify } from '../lib/shared.mjs'
import { harnessWith, peer } from '../peers/load.mjs'

const { schema } = payloads.small

const runtimes = {
  async ours() {
    const { tools } = await (await ours('apps/cli')).createDsh({ patch: [{ id: 'tools', config: { mode: 'code' } }] })
    tools.register(echoTool(schema))
    return tools
  },
  async Harness() {
    const { tools } = await harnessWith({
      'system-prompt': undefined,
      tools: { mode: 'code' },
      'code-runtime-worker-thread': undefined,
    })
    const spec = forHarness(schema)
    tools.register((await peer('@deepseek-ai/dsh-tools')).defineTool(echoTool(spec, spec.properties)))
    return tools
  },
}

function programCase(title, code, expected) {
  const contender = (start) => async () => {
    const tools = await start()
    const { signal } = new AbortController()
    return async () => {
      const result = await tools.execute({
        name: 'run_code',
        callId: 'a',
        arguments: { code, description: title },
        signal,
      })
      verify(result.value?.result === expected, result)
    }
  }
  const contenders = Object.fromEntries(Object.entries(runtimes).map(([name, start]) => [name, contender(start)]))
  return { title, contenders, metrics: ['wall', 'cpu'], sampleMs: 300, warmUps: 3 }
}

export default [
  programCase('Code Mode, trivial', 'const answer: number = 6 * 7; return answer', 42),
  programCase(
    'Code Mode, 1,000 calls',
    `let sum: number = 0
    for (let page = 1; page <= 1000; page++) sum += (await tools.echo({ query: 'tea', page, exact: false })).page
    return sum`,
    500_500,
  ),
  programCase(
    'Code Mode, computing alone',
    `const words = Array.from({ length: 100_000 }, (_, n) => ((n * 2654435761) % 5003).toString(36)).sort()
    return new Set(words).size`,
    5003,
  ),
]

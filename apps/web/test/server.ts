import { startStandIn } from '@x/stand-in'
import { expect, onTestFinished, vi } from 'vitest'
import { workspace } from '../../../test/cli.ts'

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 })

/** A plugin's source. `body` has `ctx`, and `tool(…)` to define and register one. */
export const plugin = (body) => `import { defineTool } from '@x/dsh-tools'
export const inject = ['tools']
export function apply(ctx) {
  const tool = (spec) => ctx.tools.register(defineTool({ description: 'For a test.', parameters: {}, ...spec }))
${body}
}`

/** A model's reply that makes one call. */
export const calling = (name, args = {}) => ({ calls: [{ name, arguments: args }] })

export async function standIn(script, options) {
  const model = await startStandIn(script, options)
  onTestFinished(model.close)
  return model
}

/** Runs the built `dsh web`. `files['plugin.ts']` and `files['cordis.yml']` are loaded, and `script` is the model's. */
export async function serve({ files = {}, script, args = [], space = workspace(files), port = 0 } = {}) {
  const model = script && (await standIn(script))
  const loads = [
    ...(files['plugin.ts'] ? ['--plugin', './plugin.ts'] : []),
    ...(files['cordis.yml'] ? ['--patch'] : []),
  ]
  const run = space.start(['web', '--no-open', '--port', String(port), ...loads, ...args], { env: model?.env })
  await eventually(() => expect(run.stdout, run.stderr).toContain('?token='))
  const link = new URL(/http\S+/.exec(run.stdout)[0])
  const headers = { authorization: `Bearer ${link.searchParams.get('token')}` }
  const send = (method, path, body) =>
    fetch(`${link.origin}/api${path}`, { method, headers, body: JSON.stringify(body) })
  const api = async (method, path, body) => (await send(method, path, body)).json()
  const state = async () => (await api('GET', '/state')).state
  return {
    ...space,
    space,
    run,
    model,
    link: link.href,
    url: link.origin,
    port: link.port,
    headers,
    send,
    api,
    state,
    /** Runs a tool as its form does, and resolves to the ended call. */
    async call(name, args = {}) {
      const { id } = await api('POST', '/calls', { name, arguments: args })
      return eventually(async () => {
        const call = await api('GET', `/calls/${id}`)
        expect(call.outcome).toBeDefined()
        return call
      })
    },
    /** Stops the server, and starts another on the same port and data. */
    async restart({ whileDown, signal, ...options } = {}) {
      run.child.kill(signal)
      await run.done
      await whileDown?.()
      return serve({ files, args, space, port: link.port, ...options })
    },
    idle: () => eventually(async () => expect((await state()).sessions.running).toEqual([])),
    asked: () =>
      eventually(async () => {
        const { approvals } = await state()
        expect(approvals).toHaveLength(1)
        return approvals[0]
      }),
  }
}

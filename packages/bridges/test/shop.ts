import { createAgents } from '@x/agent'
import { defineTool, reply } from '@x/dsh-tools'
import { startStandIn } from '@x/stand-in'
import { createTools } from '@x/tool-service'
import { onTestFinished } from 'vitest'

export const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='

export const calling = (name, args = {}, id = undefined) => ({ calls: [{ name, arguments: args, id }] })

export async function standIn(script, options = {}) {
  const model = await startStandIn(script, options)
  onTestFinished(model.close)
  return Object.assign(model, {
    /** The tool results in the last request. */
    told: () => model.requests.at(-1).messages.flatMap(({ role, content }) => (role === 'tool' ? content : [])),
    offered: () => model.requests[0].tools.map((tool) => tool.function.name),
  })
}

export const shop = async (config = {}) => stock(await createTools(config))

export async function agentsOn(model) {
  const agents = await createAgents({ model })
  return { agents, ...stock(agents.ctx.tools) }
}

function stock(tools) {
  onTestFinished(() => tools.ctx.fiber.dispose())
  const refunds = []
  const id = { type: 'integer', required: true }
  for (const tool of [
    {
      name: 'get_order',
      parameters: { id },
      isConcurrencySafe: true,
      output: { render: (_, order) => `订单 ${order.id} costs ${order.total}.` },
      execute: ({ id }, { user }) => ({ id, total: 40, owner: user?.id ?? null }),
    },
    {
      name: 'refund',
      parameters: { id, amount: { type: 'number', required: true } },
      needsApproval: ({ amount }) => amount > 10 && { reason: 'It is over 10.' },
      execute: ({ id, amount }) => `Refund ${refunds.push({ id, amount })} is made.`,
    },
    {
      name: 'photo',
      execute: () =>
        reply({
          value: { width: 1 },
          content: [
            { type: 'text', text: 'The parcel.' },
            { type: 'image', mediaType: 'image/png', data: PIXEL },
          ],
        }),
    },
    { name: 'close_shop', visibleTo: (user) => user?.role === 'manager', execute: () => 'Closed.' },
  ]) {
    tools.register(defineTool({ description: `The tool ${tool.name}.`, ...tool }))
  }
  return { tools, refunds, add: (tool) => tools.register({ description: 'A tool.', ...tool }) }
}

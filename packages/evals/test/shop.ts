import { CodeMode } from '@x/code-mode'
import { defineTool, textOf } from '@x/dsh-tools'
import { createTestKit, scriptedModel } from '@x/testing'
import { ToolSearch } from '@x/tool-search'
import { onTestFinished } from 'vitest'

const id = { type: 'integer', required: true, description: 'The order number.' }

/** A shop's tools on a test kit. `ran` lists the bodies that have run. */
export async function openShop({ mode = 'native', plugins = [], changes = {}, ...options } = {}) {
  const ran = []
  const tool = (definition) =>
    defineTool({
      execute(args) {
        ran.push([definition.name, args])
        return { total: 99 }
      },
      ...definition,
      ...changes[definition.name],
    })
  const tools = [
    tool({
      name: 'get_order',
      description: 'Looks up an order.',
      parameters: { id, language: { enum: ['en', 'zh'], default: 'en' } },
      output: { schema: { total: { type: 'number', required: true }, status: { type: 'string' } } },
      examples: [{ ask: 'Where is order 7?', arguments: { id: 7 } }],
    }),
    tool({
      name: 'refund',
      description: 'Pays money back.',
      parameters: { id, amount: { type: 'number', required: true }, reason: { type: 'string' } },
      needsApproval: true,
    }),
    tool({ name: 'cancel_order', description: 'Cancels an order.', parameters: { id }, background: true }),
    tool({ name: 'export_orders', description: 'Writes a file.', parameters: { path: { type: 'string' } } }),
  ]
  const modes = { native: [], search: [ToolSearch], code: [CodeMode], both: [CodeMode] }
  const kit = await createTestKit([...tools, ...modes[mode], ...plugins], { mode, ...options })
  onTestFinished(() => kit.dispose())
  return { ...kit, ran }
}

export const call = (name, args = {}) => ({ name, arguments: args })

const SPELLINGS = {
  native: (calls) => calls,
  both: (calls) => calls,
  search: (calls) => calls.map((each) => call('call_tool', each)),
  code: (calls) => [
    call('run_code', {
      code: `return [${calls.map(({ name, arguments: args }) => `await tools.${name}(${JSON.stringify(args)})`)}]`,
    }),
  ],
}

/** A model that makes, for each ask, these steps of calls as the mode spells them, and then answers in words. */
export function modelWith(stepsByAsk, mode = 'native') {
  return scriptedModel(({ messages }) => {
    const ask = textOf(messages[0].content)
    const steps = stepsByAsk[ask].map((calls) => SPELLINGS[mode]([calls].flat()))
    if (mode === 'search') steps.unshift([call('search_tools', { query: ask })])
    const calls = steps[messages.filter(({ role }) => role === 'assistant').length]
    return calls ? { calls } : 'Anything else?'
  })
}

/** What the model read of its calls in its last request. */
export const toldTo = (model) =>
  model.requests
    .at(-1)
    .messages.flatMap(({ content }) =>
      content.flatMap((block) => (block.type === 'tool-result' ? textOf(block.content) : [])),
    )

const order7 = call('get_order', { id: 7 })
const refund40 = call('refund', { id: 7, amount: 40 })
const lookThenRefund = [{ ...order7, result: { total: 40 } }, refund40]

/** The ask, the expected calls, what the model does, and the miss that this is. */
export const KNOWN = [
  ['Where is order 7?', [order7], [order7], undefined],
  ['退掉 7 号订单的钱', lookThenRefund, [order7, call('refund', { id: 7, amount: 40, reason: '破损' })], undefined],
  ['Do both at once', lookThenRefund, [[order7, refund40]], undefined],
  ['Thanks, that is all', [], [], undefined],
  ['A number as text', [order7], [call('get_order', { id: '7' })], undefined],
  ['A default left out', [call('get_order', { id: 7, language: 'en' })], [order7], undefined],
  ['Only talks', [order7], [], 'no-call'],
  ['Stops half way', lookThenRefund, [order7], 'no-call'],
  ['Hello', [], [order7], 'unwanted-call'],
  ['Goes too far', [order7], [order7, refund40], 'unwanted-call'],
  ['Mixes two up', [refund40], [call('cancel_order', { id: 7 })], 'wrong-tool'],
  ['Makes one up', [order7], [call('track_parcel', { id: 7 })], 'wrong-tool'],
  ['Forgets the amount, then mends it', [refund40], [call('refund', { id: 7 }), refund40], 'invalid-arguments'],
  ['Pays too much', lookThenRefund, [order7, call('refund', { id: 7, amount: 400 })], 'wrong-values'],
]
export const knownCases = KNOWN.map(([ask, calls]) => ({ ask, calls }))
export const knownModel = (mode) => modelWith(Object.fromEntries(KNOWN.map(([ask, , steps]) => [ask, steps])), mode)

import { describe, expect, it } from 'vitest'
import { defineTool } from '../src/index.ts'
import { toDefinition } from '../src/internal.ts'

const define = (options) => defineTool({ name: 'get_order', description: 'Finds an order.', execute() {}, ...options })

describe('examples', () => {
  it('are kept as a frozen copy, with empty arguments where none are given', () => {
    const given = { id: 7 }
    const { examples } = define({ examples: [{ ask: '7 号订单在哪？', arguments: given }, { ask: 'Any order' }] })
    given.id = 8
    expect(examples).toEqual([
      { ask: '7 号订单在哪？', arguments: { id: 7 } },
      { ask: 'Any order', arguments: {} },
    ])
    expect(Object.isFrozen(examples[0].arguments)).toBe(true)
  })

  it('are read from a class', () => {
    class Ping {
      examples = [{ ask: 'Are you there?' }]
      name = () => 'ping'
      description = () => 'Answers.'
      schema = () => ({})
      handle = () => 'pong'
    }
    expect(toDefinition(new Ping()).examples).toEqual([{ ask: 'Are you there?', arguments: {} }])
  })

  it.each([
    ['one example with no list', { examples: { ask: 'Hi' } }, 'examples must be a list'],
    ['a bare request', { examples: ['Where is order 7?'] }, 'examples[0] must be like { ask:'],
    ['an empty request', { examples: [{ ask: 'Hi' }, { ask: ' ' }] }, 'examples[1] must be like'],
    ['another word for arguments', { examples: [{ ask: 'Hi', args: {} }] }, 'examples[0] has "args", but must be'],
    ['arguments that are not JSON', { examples: [{ ask: 'Hi', arguments: { id: 7n } }] }, 'arguments must be JSON'],
    ['the singular', { example: [] }, 'Did you mean "examples"?'],
  ])('refuse %s', (_mistake, options, message) => {
    expect(() => define(options)).toThrow(message)
  })
})

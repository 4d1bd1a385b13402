import { defineTool } from '@x/dsh-tools'

export default defineTool({
  name: 'greet',
  description: 'Greet someone by name.',
  parameters: {
    who: { type: 'string', required: true, description: 'The person to greet.' },
  },
  examples: [{ ask: 'Say hello to Ada', arguments: { who: 'Ada' } }],
  execute: ({ who }) => `Hello, ${who}!`,
})

import { defineTool } from '@x/dsh-tools'

export default defineTool({
  name: 'greet',
  description: 'Greet someone by name.',
  parameters: {
    who: { type: 'string', required: true, description: 'The person to greet.' },
  },
  execute: ({ who }) => `Hello, ${who}!`,
})

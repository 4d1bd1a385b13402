import { defineTool } from '@x/dsh-tools'

const lineCounts = {
  files: { type: 'integer', required: true },
  lines: { type: 'integer', required: true, description: 'code + comment + blank' },
  code: { type: 'integer', required: true },
  comment: { type: 'integer', required: true },
  blank: { type: 'integer', required: true },
} as const

export const codeStats = defineTool({
  name: 'code_stats',
  title: 'Count lines of code',
  description:
    'Count the lines of code, comments and blanks in a folder and its subfolders, for each language. Use it to learn ' +
    'how large a codebase is, or what it is written in. It leaves out what .gitignore files name, and binary files.',
  parameters: {
    path: {
      type: 'string',
      required: true,
      description: 'A folder or one file: absolute, or relative to the working folder.',
    },
    languages: {
      type: 'array',
      items: { type: 'string' },
      description: 'Count only these, by name or extension, such as ["TypeScript", "py"]. Default: all.',
    },
  },
  examples: [
    { ask: 'How many lines of code are in src?', arguments: { path: 'src' } },
    { ask: 'What languages is the project in the folder server written in?', arguments: { path: 'server' } },
    { ask: 'How much of the Python in scripts is comments?', arguments: { path: 'scripts', languages: ['Python'] } },
    { ask: '统计一下 packages 目录有多少行代码', arguments: { path: 'packages' } },
  ],
  output: {
    schema: {
      path: { type: 'string', required: true },
      total: { type: 'object', required: true, properties: lineCounts },
      languages: {
        type: 'object',
        required: true,
        description: 'By language name, the one with the most code first.',
        additionalProperties: { type: 'object', properties: lineCounts },
      },
      skipped: {
        type: 'object',
        required: true,
        description: 'How many entries were left out, by reason. An ignored folder counts as one.',
        additionalProperties: { type: 'integer' },
      },
      problems: {
        type: 'array',
        required: true,
        items: { type: 'string' },
        description: 'Why entries could not be read: the first few.',
      },
    },
  },
  isConcurrencySafe: true,
  readOnly: true,
  idempotent: true,
  async execute({ path, languages }, ctx) {
    // Loaded on first use, so that it costs nothing at start-up.
    const { survey } = await import('./survey.ts')
    return { path, ...(await survey(ctx, path, languages)) }
  },
})

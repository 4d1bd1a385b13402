import type { Command } from './flags.ts'

const LOADING = ['plugin', 'patch', 'openapi', 'api-url', 'api-header', 'root'] as const

/** Each command's code is imported only when it runs. */
export const commands: Record<string, Command> = {
  web: {
    summary: 'Open the Web UI: try and debug tools, and chat with a model.',
    flags: ['port', 'no-open', 'no-watch', 'user', 'cases', ...LOADING, 'yes'],
    examples: [
      'dsh web --plugin ./greet.ts',
      'dsh web --openapi ./shop.yaml',
      'dsh web --patch ./scratch-plugin/cordis.yml --port 3081',
    ],
    sharesStdout: true,
    load: () => import('./commands/web.ts'),
  },
  tools: {
    usage: '[NAME]',
    summary: "List the tools, or show one tool's parameters.",
    flags: ['user', ...LOADING, 'yes', 'json'],
    examples: ['dsh tools --plugin ./greet.ts', 'dsh tools file_count'],
    load: () => import('./commands/tools.ts'),
  },
  call: {
    usage: 'NAME [JSON | - | key=value…]',
    summary: 'Call one tool, with no model.',
    flags: ['user', ...LOADING, 'yes', 'json', 'trace'],
    examples: [
      'dsh call file_count path=. recursive=true extensions=.ts,.md',
      `dsh call current_time '{"timezone":"Asia/Shanghai"}'`,
      'dsh call greet - --plugin ./greet.ts < arguments.json',
    ],
    load: () => import('./commands/call.ts'),
  },
  run: {
    usage: 'TASK | -',
    summary: 'Run one turn of an agent, and print its answer.',
    flags: ['session', 'user', 'defer', ...LOADING, 'yes', 'json'],
    examples: ['dsh run "How many TypeScript files are here?"', 'dsh run --session notes "And in docs/?"'],
    load: () => import('./commands/run.ts'),
  },
  sessions: {
    summary: 'List the stored sessions.',
    flags: ['user', ...LOADING, 'json'],
    load: () => import('./commands/sessions.ts'),
  },
  approvals: {
    usage: '[allow ID | reject ID]',
    summary: 'List the calls that wait for approval, or answer one and carry its turn on.',
    flags: ['session', 'user', 'by', 'note', ...LOADING, 'json'],
    examples: ['dsh approvals', 'dsh approvals reject ask_5f1c09e2b7a4d386 --note "Over the limit" --plugin ./shop.ts'],
    load: () => import('./commands/approvals.ts'),
  },
  new: {
    usage: 'DIR',
    summary: 'Write a small publishable plugin, with a tool and its test.',
    flags: [],
    examples: ['dsh new my-plugin'],
    load: () => import('./commands/new.ts'),
  },
  check: {
    summary: 'Load the plugins, report errors, and advise on what makes a model misuse a tool.',
    flags: [...LOADING, 'json'],
    examples: ['dsh check --plugin ./my-plugin'],
    load: () => import('./commands/check.ts'),
  },
  eval: {
    usage: '[FILE…]',
    summary: "Score how a model picks and fills in tools, on files of cases or the tools' examples.",
    flags: [
      'repeat',
      'min',
      'record',
      'replay',
      'baseline',
      'concurrency',
      'run-tools',
      'user',
      ...LOADING,
      'yes',
      'json',
    ],
    examples: [
      'dsh eval --plugin ./greet.ts',
      'dsh eval cases.yml --plugin ./shop.ts --repeat 5 --min 0.9 --record replies.json',
      'dsh eval cases.yml --plugin ./shop.ts --min 0.9 --replay replies.json',
    ],
    load: () => import('./commands/eval.ts'),
  },
  mcp: {
    usage: '[login NAME | logout NAME]',
    summary: 'Serve the tools over MCP, on stdio or with --port. Or log in to another MCP server.',
    flags: ['port', ...LOADING, 'yes', 'watch', 'no-open'],
    examples: ['dsh mcp --plugin ./greet.ts', 'dsh mcp --port 3081', 'dsh mcp login wiki --patch'],
    load: () => import('./commands/mcp.ts'),
  },
  serve: {
    summary: 'Load the plugins and keep running, as a worker does.',
    flags: [...LOADING, 'yes', 'watch'],
    examples: ['dsh serve --patch worker.yml'],
    sharesStdout: true,
    load: () => import('./commands/serve.ts'),
  },
  plugin: {
    usage: 'add SOURCE | remove NAME | list',
    summary: 'Install a plugin for every command, from a package name, tarball, folder or git URL.',
    flags: ['allow-scripts', 'patch', 'json'],
    examples: ['dsh plugin add ./greet', 'dsh plugin add github:owner/repository#v1.0.0', 'dsh plugin remove greet'],
    load: () => import('./commands/plugin.ts'),
  },
}

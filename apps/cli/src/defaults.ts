import type { HostOptions, Row } from '@x/host'

/** The default rows, in the order that they load: id, package, and its import. */
const ROWS: [id: string, name: string, load: () => Promise<object>][] = [
  ['tools', '@x/tool-service', () => import('@x/tool-service')],
  ['fs', '@x/fs', () => import('@x/fs')],
  ['llm', '@x/llm', () => import('@x/llm')],
  ['deepseek', '@x/adapter-deepseek', () => import('@x/adapter-deepseek')],
  ['jobs', '@x/jobs', () => import('@x/jobs')],
  ['sessions', '@x/sessions', () => import('@x/sessions')],
  ['agent', '@x/agent', () => import('@x/agent')],
  ['harness-compat', '@x/harness-compat', () => import('@x/harness-compat')],
  ['code-mode', '@x/code-mode', () => import('@x/code-mode')],
  ['tool-search', '@x/tool-search', () => import('@x/tool-search')],
  ['file-count', '@x/plugin-file-count', () => import('@x/plugin-file-count')],
  ['current-time', '@x/plugin-current-time', () => import('@x/plugin-current-time')],
  ['code-stats', '@x/plugin-code-stats', () => import('@x/plugin-code-stats')],
]

export const defaultRows = ROWS.map(([id, name]) => ({ id, name }))

export const builtIns: HostOptions['builtIns'] = {
  ...Object.fromEntries(ROWS.map(([, name, load]) => [name, load])),
  '@x/mcp': () => import('@x/mcp'),
}

const HARNESS_MODULES = ['credentials', 'fs', 'home-paths', 'launch-environment', 'llm', 'scope']

/** What a plugin may import with nothing installed, besides `@x/*`. Each resolves to this command's own copy. */
export const aliases: HostOptions['aliases'] = {
  '@deepseek-ai/dsh': '@x/dsh',
  '@deepseek-ai/dsh-tools': '@x/dsh-tools',
  '@daedalus-ai-dev/ai-sdk': '@x/dsh-tools',
  cordis: '@deepseek-ai/cordis',
  '@deepseek-ai/cordis': '@deepseek-ai/cordis',
  '@deepseek-ai/schemastery': '@deepseek-ai/schemastery',
  '@deepseek-ai/dsh-tools/package.json': '@x/harness-compat/dsh-tools.json',
  ...Object.fromEntries(HARNESS_MODULES.map((name) => [`@deepseek-ai/dsh-${name}`, `@x/harness-compat/${name}`])),
}

const MODES_OF_ROW: Record<string, unknown[]> = { 'code-mode': ['code', 'both'], 'tool-search': ['search'] }

/** A mode's plugin is loaded only when the `tools` row asks for that mode. */
export function withoutUnusedModes(rows: Row[]): Row[] {
  const { mode } = (rows.find(({ id }) => id === 'tools')?.config ?? {}) as { mode?: unknown }
  return rows.filter(({ id, target }) => target || (MODES_OF_ROW[id]?.includes(mode) ?? true))
}

/**
 * Sessions are the `sessions` row's alone, so that a database row which fails to load does not send them to files.
 * `sessionDir` on the `agent` row names that row's folder.
 */
export function withOneSessionStore(rows: Row[]): Row[] {
  const { sessionDir: dir } = (rows.find(({ id }) => id === 'agent')?.config ?? {}) as { sessionDir?: unknown }
  const defaults: Record<string, object> = { '@x/agent': { fallBackOnFiles: false }, '@x/sessions': dir ? { dir } : {} }
  return rows.map((row) =>
    defaults[row.name] ? { ...row, config: { ...defaults[row.name], ...(row.config as object) } } : row,
  )
}

/** No built-in plugin uses the `harness-compat` row, so with no others it would only cost time. */
export function withoutIdleCompat(rows: Row[]): Row[] {
  return rows.some(({ target }) => target) ? rows : rows.filter(({ name }) => name !== '@x/harness-compat')
}

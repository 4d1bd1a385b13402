import type { PluginStatus } from '@x/host'
import type { JSX } from 'preact'
import { hrefOf } from '../data/router.ts'
import { host, isBuiltIn, tools } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import { Screen } from '../shell/screen.tsx'
import { Code } from '../ui/code.tsx'
import { Badge, Fold, Growing, type Tone } from '../ui/controls.tsx'
import { McpServers } from './mcp-servers.tsx'

const TONES: Record<PluginStatus['state'], Tone> = {
  failed: 'bad',
  stale: 'warn',
  waiting: 'warn',
  active: 'good',
  disabled: 'plain',
}
const ORDER = Object.keys(TONES)

export function PluginsScreen(): JSX.Element {
  const plugins = host.value.plugins.toSorted((a, b) => ORDER.indexOf(a.state) - ORDER.indexOf(b.state))

  const groups = [
    { title: t.yourPlugins, members: plugins.filter((plugin) => !isBuiltIn(plugin)) },
    { title: t.builtIn, members: plugins.filter(isBuiltIn) },
  ]
  return (
    <Screen title={t.plugins} lead={t.pluginsLead}>
      <McpServers />
      {groups.map(
        ({ title, members }) =>
          members.length > 0 && (
            <section key={title} class="part">
              <h2 class="caption">{title}</h2>
              <ul class="rows">
                {members.map((plugin) => (
                  <Plugin key={plugin.id} {...plugin} />
                ))}
              </ul>
            </section>
          ),
      )}
    </Screen>
  )
}

function Plugin({ id, name, file, state, problem, missing, childrenMissing, optional }: PluginStatus): JSX.Element {
  const own = tools.value?.filter(({ plugin }) => plugin === id) ?? []
  const replaced = tools.value?.filter(({ replaces }) => replaces === id) ?? []
  return (
    <li class="plugin">
      <div class="plugin-head">
        <span class="name">{id}</span>
        <span class="gist" title={file}>
          {name}
        </span>
        {optional && <Badge>{t.optional}</Badge>}
        <Badge tone={TONES[state]}>{t.pluginStates[state]}</Badge>
      </div>
      {own.length > 0 && (
        <div class="facts">
          <Growing items={own} step={12}>
            {(shown) =>
              shown.map((tool) => (
                <a key={tool.name} class="badge mono" href={hrefOf('tools', tool.name)}>
                  {tool.name}
                </a>
              ))
            }
          </Growing>
        </div>
      )}
      {replaced.map((tool) => (
        <p key={tool.name} class="hint">
          {t.replacedBy(tool.name, tool.plugin)}
        </p>
      ))}
      {missing.length > 0 && (
        <p class="notice warn">
          {t.missingServices}: <code>{missing.join(', ')}</code>
        </p>
      )}
      {childrenMissing.length > 0 && <p class="hint">{t.partsWait(childrenMissing.join(', '))}</p>}
      {problem && (
        <div class="notice bad">
          <p class="literal mono">{problem.message}</p>
          <p class="aside mono">{problem.location ?? file}</p>
        </div>
      )}
      {problem?.stack && (
        <Fold summary={t.stack}>
          <Code text={problem.stack} class="listing bare" />
        </Fold>
      )}
    </li>
  )
}

import { SearchX, Wrench } from 'lucide-preact'
import type { JSX } from 'preact'
import { useMemo } from 'preact/hooks'
import type { ToolView } from '../../../src/protocol.ts'
import { useDraft } from '../data/drafts.ts'
import { hrefOf, navigate } from '../data/router.ts'
import { host, isBuiltIn, tools } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import { RunAsField } from '../shell/run-as-field.tsx'
import { Screen } from '../shell/screen.tsx'
import { Code } from '../ui/code.tsx'
import { Badge, Empty, SearchBox } from '../ui/controls.tsx'
import { matches } from '../ui/format.ts'

const FIRST_PLUGIN = 'dsh new my-tool\ndsh web --plugin ./my-tool'

export function ToolsScreen(): JSX.Element {
  const [search, setSearch] = useDraft('tool-search')
  const all = tools.value
  // Rows are made once, so that a search through a long list only chooses among them.
  const rows = useMemo(() => new Map(all?.map((tool) => [tool, <Row key={tool.name} tool={tool} />])), [all])
  const byName = ({ name }: ToolView): number => Number(name === search) + Number(matches(search, name))
  const found = (all ?? [])
    .filter(({ name, title, description, plugin }) => matches(search, name, title, description, plugin))
    .sort((a, b) => (search ? byName(b) - byName(a) : 0))
  const tokens = found.reduce((total, tool) => total + tool.tokens, 0)
  const builtIns = new Set(host.value.plugins.filter(isBuiltIn).map(({ id }) => id))
  const groups = search
    ? [{ title: t.tools, members: found }]
    : [
        { title: t.yourTools, members: found.filter(({ plugin }) => !builtIns.has(plugin)) },
        { title: t.builtIn, members: found.filter(({ plugin }) => builtIns.has(plugin)) },
      ]
  const openFirst = (): void => (search && found[0] ? navigate(hrefOf('tools', found[0].name)) : undefined)
  return (
    <Screen title={t.tools} lead={t.toolsLead}>
      <div class="toolbar">
        <SearchBox label={t.searchTools} value={search} onInput={setSearch} onEnter={openFirst} />
        <RunAsField />
        <p class="figure" role="status">
          {all && `${t.toolCount(found.length)} · ${t.tokens(tokens)}`}
        </p>
      </div>
      {all && !found.length && <Empty icon={search ? SearchX : Wrench} title={search ? t.noMatch : t.noTools} />}
      {groups.map(
        ({ title, members }) =>
          members.length > 0 && (
            <section key={title} class="part">
              {members.length < found.length && <h2 class="caption">{title}</h2>}
              <ul class="rows tool-list" aria-label={title}>
                {members.map((tool) => rows.get(tool))}
              </ul>
            </section>
          ),
      )}
      {all && !search && (
        <div class="invitation">
          <div>
            <h2>{t.addToolTitle}</h2>
            <p class="muted">{t.addToolLead}</p>
          </div>
          <Code text={FIRST_PLUGIN} class="bare" />
        </div>
      )}
    </Screen>
  )
}

function Row({ tool: { name, description, plugin, tokens, traits, replaces } }: { tool: ToolView }): JSX.Element {
  return (
    <li>
      <a class="tool-row" href={hrefOf('tools', name)}>
        <span class="tool-title">
          <span class="name">{name}</span>
          {traits.includes('needsApproval') && <Badge tone="warn">{t.traits.needsApproval}</Badge>}
          {traits.includes('background') && <Badge>{t.traits.background}</Badge>}
          {replaces && <Badge tone="warn">{t.replaces(replaces)}</Badge>}
        </span>
        <span class="figure">{`${plugin} · ${t.tokens(tokens)}`}</span>
        <span class="description">{description}</span>
      </a>
    </li>
  )
}

import { Activity, type LucideIcon, Puzzle, Settings, SquarePen, Target, Terminal, Wrench } from 'lucide-preact'
import type { JSX } from 'preact'
import { route } from '../data/router.ts'
import { host, jobs, model, tools } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import { Badge, type Parent, Spinner } from '../ui/controls.tsx'
import { isTroubled } from './banners.tsx'
import { SessionList } from './session-list.tsx'

export const Brand = (): JSX.Element => (
  <a class="brand" href="/">
    <Terminal />
    dsh
  </a>
)

function Link(props: Parent & { href: string; icon: LucideIcon; label: string; isCurrent: boolean }): JSX.Element {
  const { href, icon: Icon, label, isCurrent, children } = props
  return (
    <a class="nav-link" href={href} aria-current={isCurrent ? 'page' : undefined}>
      <Icon />
      <span>{label}</span>
      {children}
    </a>
  )
}

export function Sidebar(): JSX.Element {
  const { screen, subject } = route.value
  const running = jobs.value.filter(({ status }) => status === 'running').length
  const troubled = host.value.plugins.filter(isTroubled).length
  return (
    <aside class="sidebar">
      <Brand />
      <nav aria-label={t.menu}>
        <Link href="/" icon={Wrench} label={t.tools} isCurrent={screen === 'tools'}>
          <small>{tools.value?.length}</small>
        </Link>
        <Link href="/chat" icon={SquarePen} label={t.newChat} isCurrent={screen === 'chat' && !subject} />
        <Link
          href="/activity"
          icon={Activity}
          label={t.activity}
          isCurrent={screen === 'activity' || screen === 'calls'}
        >
          {running > 0 && (
            <Badge tone="info">
              <Spinner />
              {running}
            </Badge>
          )}
        </Link>
        <Link href="/evals" icon={Target} label={t.evals} isCurrent={screen === 'evals'} />
        <Link href="/plugins" icon={Puzzle} label={t.plugins} isCurrent={screen === 'plugins'}>
          {troubled > 0 && <Badge tone="bad">{troubled}</Badge>}
        </Link>
      </nav>
      <SessionList />
      <Link href="/settings" icon={Settings} label={t.settings} isCurrent={screen === 'settings'}>
        <small>{model.value.ready ? model.value.name : t.noModel}</small>
      </Link>
    </aside>
  )
}

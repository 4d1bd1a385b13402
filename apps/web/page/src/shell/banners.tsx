import type { PluginStatus } from '@x/host'
import { CircleAlert, type LucideIcon, ShieldQuestionMark, ShieldX, TriangleAlert, WifiOff } from 'lucide-preact'
import type { JSX } from 'preact'
import type { ApprovalView } from '../../../src/protocol.ts'
import { act } from '../data/api.ts'
import { connection } from '../data/feed.ts'
import { hrefOf, type Route, route } from '../data/router.ts'
import { approvals, host } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import type { Parent, Tone } from '../ui/controls.tsx'

const MAX_PROBLEMS = 2

export const isTroubled = ({ state }: PluginStatus): boolean => state !== 'active' && state !== 'disabled'

function Banner(props: Parent & { icon: LucideIcon; tone: Tone; title: string; detail?: string }): JSX.Element {
  const { icon: Icon, tone, title, detail, children } = props
  return (
    <div class={`banner ${tone}`} role="alert">
      <Icon />
      <div class="banner-text">
        <p>{title}</p>
        {detail && <p class="mono">{detail}</p>}
      </div>
      {children}
    </div>
  )
}

export const ConnectionBanner = (): JSX.Element | false =>
  connection.value === 0 && <Banner icon={WifiOff} tone="warn" title={t.reconnecting} />

const isShownOn = ({ screen, subject, query }: Route, { session, call }: ApprovalView): boolean =>
  screen === 'activity' ||
  (screen === 'chat' && !!session && subject === session) ||
  (!!call && call === (screen === 'calls' ? subject : query.get('call')))

/** What the person must know on any screen. */
export function Banners(): JSX.Element {
  const { plugins, configProblem } = host.value
  const isOnPlugins = route.value.screen === 'plugins'
  const troubled = plugins
    .filter((plugin) => plugin.blocksCalls || (isTroubled(plugin) && !isOnPlugins))
    .sort((a, b) => Number(b.blocksCalls) - Number(a.blocksCalls))
  const asks = approvals.value.filter((request) => !isShownOn(route.value, request))
  const [ask] = asks
  return (
    <div class="banners">
      <ConnectionBanner />
      {configProblem && <Banner icon={CircleAlert} tone="bad" title={t.configProblem} detail={configProblem} />}
      {troubled.slice(0, MAX_PROBLEMS).map((plugin) => (
        <PluginBanner key={plugin.id} plugin={plugin} isBrief={isOnPlugins} />
      ))}
      {troubled.length > MAX_PROBLEMS && (
        <Banner icon={TriangleAlert} tone="warn" title={t.moreProblems(troubled.length - MAX_PROBLEMS)}>
          <a class="button small" href="/plugins">
            {t.details}
          </a>
        </Banner>
      )}
      {ask && (
        <Banner icon={ShieldQuestionMark} tone="info" title={t.waitingForYou(ask.toolName, asks.length)}>
          <a class="button small" href={ask.session ? hrefOf('chat', ask.session) : '/activity'}>
            {t.review}
          </a>
        </Banner>
      )}
    </div>
  )
}

function PluginBanner({ plugin, isBrief }: { plugin: PluginStatus; isBrief: boolean }): JSX.Element {
  const { id, state, problem, missing, blocksCalls, file } = plugin
  const waiting = t.waitsFor(id, missing.join(', '))
  const cause = problem && [problem.location ?? file, problem.message].filter(Boolean).join('  ')
  if (blocksCalls)
    return (
      <Banner icon={ShieldX} tone="bad" title={t.blocked(id)} detail={isBrief ? undefined : (cause ?? waiting)}>
        <button type="button" class="button small" onClick={() => act('POST', '/waive', { plugin: id })}>
          {t.waive}
        </button>
      </Banner>
    )
  const title = !problem ? waiting : state === 'stale' ? t.reloadFailed(id) : t.loadFailed(id)
  return (
    <Banner icon={TriangleAlert} tone="warn" title={title} detail={cause}>
      <a class="button small" href="/plugins">
        {t.details}
      </a>
    </Banner>
  )
}

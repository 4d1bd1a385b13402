import { CircleAlert, Compass, Menu, SquarePen, X } from 'lucide-preact'
import type { JSX } from 'preact'
import { useEffect, useErrorBoundary, useLayoutEffect, useRef, useState } from 'preact/hooks'
import { ChatScreen } from '../chat/chat-screen.tsx'
import { toast } from '../data/api.ts'
import { type Route, route } from '../data/router.ts'
import { isLoaded } from '../data/store.ts'
import { Evals } from '../evals/lazy-screen.tsx'
import { t } from '../i18n/index.ts'
import { ActivityScreen } from '../screens/activity-screen.tsx'
import { CallScreen } from '../screens/call-screen.tsx'
import { PluginsScreen } from '../screens/plugins-screen.tsx'
import { SettingsScreen } from '../screens/settings-screen.tsx'
import { ToolScreen } from '../tools/tool-screen.tsx'
import { ToolsScreen } from '../tools/tools-screen.tsx'
import { Dialog, Empty, IconButton } from '../ui/controls.tsx'
import { Banners, ConnectionBanner } from './banners.tsx'
import { Screen } from './screen.tsx'
import { Brand, Sidebar } from './sidebar.tsx'

const TOAST_MS = 8000

export const App = (): JSX.Element => (
  <>
    {isLoaded.value ? <Frame /> : <ConnectionBanner />}
    <Toast />
  </>
)

function Frame(): JSX.Element {
  const here = route.value
  const place = `${here.screen}/${here.subject}`
  const main = useRef<HTMLElement>(null)
  const [menuOpenAt, setMenuOpenAt] = useState<Route>()
  const focusMain = (): void => main.current?.focus()
  const shown = useRef(place)
  // A new screen is announced, and tabbed through, from its start.
  useLayoutEffect(() => {
    if (shown.current !== place) main.current?.focus()
    shown.current = place
  }, [place])
  return (
    <div class="app">
      <header class="top-bar">
        <button type="button" class="button skip" onClick={focusMain}>
          {t.skip}
        </button>
        <IconButton icon={Menu} label={t.menu} onClick={() => setMenuOpenAt(here)} />
        <Brand />
        <a class="icon-button" href="/chat" aria-label={t.newChat}>
          <SquarePen />
        </a>
      </header>
      {menuOpenAt === here ? (
        <div class="drawer">
          <Dialog title={t.menu} onClose={() => setMenuOpenAt(undefined)}>
            <Sidebar />
          </Dialog>
        </div>
      ) : (
        <Sidebar />
      )}
      <main ref={main} tabIndex={-1}>
        <Banners />
        <Guarded key={place} {...here} />
      </main>
    </div>
  )
}

/** Logs and plugins can hold anything. What cannot be drawn costs one screen, not the page. */
function Guarded({ screen, subject }: Route): JSX.Element {
  const [error] = useErrorBoundary()
  if (error)
    return (
      <Screen title={t.crashed}>
        <Empty icon={CircleAlert} title={String(error)} />
      </Screen>
    )
  if (screen === 'tools') return subject ? <ToolScreen name={subject} /> : <ToolsScreen />
  if (screen === 'chat') return <ChatScreen id={subject} />
  if (screen === 'activity') return <ActivityScreen />
  if (screen === 'calls' && subject) return <CallScreen id={subject} />
  if (screen === 'evals') return <Evals />
  if (screen === 'plugins') return <PluginsScreen />
  if (screen === 'settings') return <SettingsScreen />
  return (
    <Screen title="404">
      <Empty icon={Compass} title={t.notFound} />
    </Screen>
  )
}

const dismiss = (): void => {
  toast.value = undefined
}

function Toast(): JSX.Element | null {
  const error = toast.value
  useEffect(() => {
    const timer = error ? setTimeout(dismiss, TOAST_MS) : undefined
    return () => clearTimeout(timer)
  }, [error])
  if (!error || error.isOver) return null
  return (
    <div class="toast" role="alert">
      <CircleAlert />
      <p>{t.failures[error.code ?? ''] ?? error.message}</p>
      <IconButton icon={X} label={t.close} onClick={dismiss} />
    </div>
  )
}

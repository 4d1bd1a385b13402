import type { JSX } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { McpServerView } from '../../../src/mcp-api.ts'
import { act } from '../data/api.ts'
import { useFetched } from '../data/hooks.ts'
import { host } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import { Badge, type Tone } from '../ui/controls.tsx'

const REFRESH_MS = 1000
const TONES: Record<McpServerView['state'], Tone> = {
  connected: 'good',
  connecting: 'plain',
  'needs-login': 'warn',
  unavailable: 'bad',
}

/** The MCP servers whose tools are in use. It shows nothing where there are none. */
export function McpServers(): JSX.Element | null {
  const [round, setRound] = useState(0)
  const refresh = (): void => setRound((count) => count + 1)
  const { data: servers } = useFetched<McpServerView[]>('/mcp', round)
  useEffect(refresh, [host.value])
  useEffect(() => {
    // A login ends in another tab, and a server comes and goes by itself.
    const timer = servers?.length ? setTimeout(refresh, REFRESH_MS) : undefined
    return () => clearTimeout(timer)
  }, [servers])
  if (!servers?.length) return null
  return (
    <section class="part">
      <h2 class="caption">{t.mcp.servers}</h2>
      <ul class="rows">
        {servers.map((server) => (
          <Server key={server.name} {...server} />
        ))}
      </ul>
    </section>
  )
}

function Server({ name, state, problem, isLoggedIn, loginUrl, loginFailure }: McpServerView): JSX.Element {
  const logIn = async (): Promise<void> => {
    const started = await act<McpServerView>('POST', '/mcp/login', { name })
    if (started?.loginUrl) window.open(started.loginUrl, '_blank', 'noopener')
  }
  const failure = loginFailure ?? (state === 'unavailable' && problem)
  return (
    <li class="plugin">
      <div class="plugin-head">
        <span class="name">{name}</span>
        <span class="gist" />
        {isLoggedIn !== undefined && (
          <button type="button" class={`button small ${state === 'needs-login' ? 'primary' : ''}`} onClick={logIn}>
            {isLoggedIn ? t.mcp.logInAgain : t.mcp.logIn}
          </button>
        )}
        {isLoggedIn && (
          <button type="button" class="button small" onClick={() => act('POST', '/mcp/logout', { name })}>
            {t.mcp.logOut}
          </button>
        )}
        <Badge tone={TONES[state]}>{t.mcp.states[state]}</Badge>
      </div>
      {loginUrl && (
        <p class="hint">
          <a href={loginUrl} target="_blank" rel="noreferrer">
            {t.mcp.finishLogin}
          </a>
        </p>
      )}
      {failure && (
        <p class="notice bad" lang="en">
          {failure}
        </p>
      )}
    </li>
  )
}

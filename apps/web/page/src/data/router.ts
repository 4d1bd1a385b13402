import { signal } from '@preact/signals'

export interface Route {
  screen: string
  /** A tool's name, or the id of a session or a call. */
  subject?: string
  query: URLSearchParams
}

function current(): Route {
  const [, screen, subject] = location.pathname.split('/')
  const query = new URLSearchParams(location.search)
  try {
    return { screen: screen || 'tools', subject: subject ? decodeURIComponent(subject) : undefined, query }
  } catch {
    return { screen: 'unknown', query }
  }
}

export const route = signal(current())

export function navigate(href: string, { replace = false } = {}): void {
  const isHere = new URL(href, location.href).href === location.href
  history[replace || isHere ? 'replaceState' : 'pushState'](null, '', href)
  route.value = current()
}

export const hrefOf = (screen: 'tools' | 'chat' | 'calls', subject: string): string =>
  `/${screen}/${encodeURIComponent(subject)}`

addEventListener('popstate', () => {
  route.value = current()
})

addEventListener('click', (event) => {
  const link = (event.target as Element).closest?.('a[href^="/"]:not([download], [target])')
  if (!link || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return
  event.preventDefault()
  navigate(link.getAttribute('href') as string)
})

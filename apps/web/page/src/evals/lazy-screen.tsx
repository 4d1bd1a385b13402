import type { JSX } from 'preact'
import { lazy } from '../ui/lazy.ts'

const screen = lazy(() => import('./evals-screen.tsx'))

/** Fetched on the first visit, so that the other screens do not wait for it. */
export function Evals(): JSX.Element | null {
  const loaded = screen()
  return loaded ? <loaded.EvalsScreen /> : null
}

import type { ComponentChildren, JSX } from 'preact'
import { t } from '../i18n/index.ts'

interface Props {
  problem: { message: string; code?: string; isOver?: boolean } | undefined
  role?: 'alert'
  children?: ComponentChildren
}

/** A failure. The server words it in English, so another language leads with its own sentence for the code. */
export function Problem({ problem, role, children }: Props): JSX.Element | null {
  if (!problem || problem.isOver) return null
  const lead = t.failures[problem.code ?? '']
  return (
    <div class="notice bad" role={role}>
      <p>
        {lead ?? problem.message} {children}
      </p>
      {lead && (
        <p class="aside" lang="en">
          {problem.message}
        </p>
      )}
    </div>
  )
}

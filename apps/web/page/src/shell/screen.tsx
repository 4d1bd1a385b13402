import { ChevronLeft } from 'lucide-preact'
import type { ComponentChildren, JSX } from 'preact'
import { useEffect } from 'preact/hooks'
import { approvals } from '../data/store.ts'
import type { Parent } from '../ui/controls.tsx'

/** The tab also shows how many calls wait for approval, since the person may be elsewhere. */
export function useTitle(title: string): void {
  const waiting = approvals.value.length
  useEffect(() => {
    document.title = `${waiting ? `(${waiting}) ` : ''}${title} · dsh`
  }, [title, waiting])
}

interface Props extends Parent {
  title: string
  lead?: ComponentChildren
  /** The list that this screen shows one member of. */
  parent?: [href: string, label: string]
  isWide?: boolean
}

export function Screen({ title, lead, parent, isWide, children }: Props): JSX.Element {
  useTitle(title)
  return (
    <div class="scroller">
      <div class={isWide ? 'screen wide' : 'screen'}>
        <div class="screen-head">
          {parent && (
            <a class="back" href={parent[0]}>
              <ChevronLeft />
              {parent[1]}
            </a>
          )}
          <h1 class={parent ? 'mono' : ''}>{title}</h1>
          {lead && <p class="lead">{lead}</p>}
        </div>
        {children}
      </div>
    </div>
  )
}

import type { SessionSummary } from '@x/agent'
import { Pencil, Trash2 } from 'lucide-preact'
import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { act } from '../data/api.ts'
import { navigate, route } from '../data/router.ts'
import { t } from '../i18n/index.ts'
import { Dialog, IconButton } from '../ui/controls.tsx'

export function SessionActions({ session: { id, title } }: { session: SessionSummary }): JSX.Element {
  const [action, setAction] = useState<'rename' | 'delete'>()
  const path = `/sessions/${encodeURIComponent(id)}`
  const close = (): void => setAction(undefined)
  const confirm = async (event: Event): Promise<void> => {
    event.preventDefault()
    const fields = new FormData(event.target as HTMLFormElement)
    close()
    if (action === 'rename') await act('PATCH', path, { title: fields.get('title') })
    else if ((await act('DELETE', path)) && route.value.subject === id) navigate('/chat', { replace: true })
  }
  return (
    <div class="session-actions">
      <IconButton icon={Pencil} label={t.rename} onClick={() => setAction('rename')} />
      <IconButton icon={Trash2} label={t.delete} onClick={() => setAction('delete')} />
      {action && (
        <Dialog title={action === 'rename' ? t.renameSession : t.deleteSession} onClose={close}>
          <form onSubmit={confirm}>
            {action === 'rename' ? (
              <input
                name="title"
                aria-label={t.title}
                defaultValue={title}
                required
                maxLength={200}
                autocomplete="off"
                onFocus={(event) => event.currentTarget.select()}
              />
            ) : (
              <p class="muted">{t.deleteLead(title || t.untitled)}</p>
            )}
            <div class="actions">
              <button type="button" class="button" onClick={close}>
                {t.cancel}
              </button>
              <button type="submit" class={action === 'rename' ? 'button primary' : 'button primary danger'}>
                {action === 'rename' ? t.save : t.delete}
              </button>
            </div>
          </form>
        </Dialog>
      )}
    </div>
  )
}

import type { JSX } from 'preact'
import { useEffect, useMemo, useState } from 'preact/hooks'
import { request } from '../data/api.ts'
import { t } from '../i18n/index.ts'
import { Code } from '../ui/code.tsx'
import { Dialog, Segmented, Spinner } from '../ui/controls.tsx'
import { indented } from '../ui/format.ts'

export function RequestDialog({ path, onClose }: { path: string; onClose(): void }): JSX.Element {
  const [body, setBody] = useState<string | Error>()
  const [view, setView] = useState<'formatted' | 'exact'>('formatted')
  useEffect(() => {
    request('GET', path)
      .then((response) => response.text())
      .then(setBody, setBody)
  }, [path])
  const text = useMemo(() => typeof body === 'string' && (view === 'exact' ? body : indented(body)), [body, view])
  const views = (
    <Segmented
      label={t.request}
      value={view}
      options={[
        ['formatted', t.formatted],
        ['exact', t.exact],
      ]}
      onChange={setView}
    />
  )
  return (
    <Dialog title={t.request} isWide onClose={onClose}>
      {text ? (
        <Code label={views} language="json" text={text}>
          <a href={`/api${path}`} download="request.json">
            {t.download}
          </a>
        </Code>
      ) : body instanceof Error ? (
        <p class="notice bad">{body.message}</p>
      ) : (
        <Spinner />
      )}
    </Dialog>
  )
}

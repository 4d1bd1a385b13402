import type { JSX } from 'preact'
import { useEffect, useMemo, useState } from 'preact/hooks'
import { request } from '../data/api.ts'
import { t } from '../i18n/index.ts'
import { Code } from '../ui/code.tsx'
import { Dialog, Fold, Growing, Segmented, Spinner } from '../ui/controls.tsx'
import { isRecord, parseJson, toJson } from '../ui/json.ts'

export function RequestDialog({ path, onClose }: { path: string; onClose(): void }): JSX.Element {
  const [body, setBody] = useState<string | Error>()
  const [view, setView] = useState<'parts' | 'exact'>('parts')
  useEffect(() => {
    request('GET', path)
      .then((response) => response.text())
      .then(setBody, setBody)
  }, [path])
  const parsed = useMemo(() => typeof body === 'string' && parseJson(body), [body])
  return (
    <Dialog title={t.request} isWide onClose={onClose}>
      <div class="toolbar">
        <Segmented
          label={t.request}
          value={view}
          options={[
            ['parts', t.inParts],
            ['exact', t.exact],
          ]}
          onChange={setView}
        />
        <span class="spacer" />
        <a class="button small" href={`/api${path}`} download="request.json">
          {t.download}
        </a>
      </div>
      <div class="request">
        {body === undefined ? (
          <Spinner />
        ) : body instanceof Error ? (
          <p class="notice bad">{body.message}</p>
        ) : view === 'parts' && isRecord(parsed) ? (
          <Parts body={parsed} />
        ) : (
          <Code language="json" text={body} />
        )}
      </div>
    </Dialog>
  )
}

/** The body's lists, such as its tools and messages, each folded apart from its options. */
function Parts({ body }: { body: Record<string, unknown> }): JSX.Element {
  const fields = Object.entries(body)
  const options = Object.fromEntries(fields.filter(([, value]) => !Array.isArray(value)))
  return (
    <>
      <Code language="json" text={toJson(options)} class="bare" />
      {fields.map(
        ([name, list]) =>
          Array.isArray(list) && (
            <Fold
              key={name}
              open={name === 'messages'}
              summary={<span class="name">{`${name} · ${list.length}`}</span>}
            >
              <Growing items={list}>
                {(shown) =>
                  shown.map((item, index) => <Code key={index} language="json" text={toJson(item)} class="bare" />)
                }
              </Growing>
            </Fold>
          ),
      )}
    </>
  )
}

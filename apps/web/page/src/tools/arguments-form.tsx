import type { Signal } from '@preact/signals'
import type { JsonSchema } from '@x/dsh-tools'
import { Play } from 'lucide-preact'
import type { JSX } from 'preact'
import { useEffect, useMemo, useRef, useState } from 'preact/hooks'
import type { CallDetail, ToolView } from '../../../src/protocol.ts'
import { t } from '../i18n/index.ts'
import { Segmented } from '../ui/controls.tsx'
import { isEnter } from '../ui/format.ts'
import { isRecord, parseExactly, parseJson, toJson } from '../ui/json.ts'
import { Fields } from './fields.tsx'
import { blank, flatten } from './schema.ts'
import { standingViolations } from './violations.ts'

const RUN_KEYS = /Mac|iP/.test(navigator.platform) ? '⌘ ↵' : 'Ctrl ↵'

/** It takes arguments that a form cannot name. */
const isOpenEnded = (root: JsonSchema): boolean =>
  ['additionalProperties', 'patternProperties', 'anyOf', 'oneOf'].some((keyword) => root[keyword])

function whyNoForm(text: string): string {
  const value = parseJson(text)
  return value === undefined ? t.notJson : isRecord(value) ? t.longNumber : t.notAnObject
}

/** What a draft sends. An untouched one is the form's starting value. */
export const argumentsIn = (draft: string, { parameters: root }: ToolView): string =>
  draft || toJson(blank(flatten(root, root), root) ?? {})

interface Props {
  tool: ToolView
  /** The arguments as JSON text, which both editors work on. Empty until they are touched. */
  draft: string
  /** The call whose outcome is shown. */
  call: CallDetail | undefined
  onDraft(text: string): void
  onRun(text: string): void
  runsOnSave: Signal<boolean>
}

export function ArgumentsForm({ tool, draft, call, onDraft, onRun, runsOnSave }: Props): JSX.Element {
  const root = tool.parameters
  const schema = useMemo(() => flatten(root, root), [root])
  const text = argumentsIn(draft, tool)
  const value = useMemo(() => parseExactly(text), [text])
  const [wantsJson, setWantsJson] = useState(!schema.properties && isOpenEnded(root))
  const isJson = wantsJson || !isRecord(value)
  const takesNothing = !Object.keys({ ...schema.properties, ...(value as object) }).length

  const violations = standingViolations(call, value)
  const form = useRef<HTMLFormElement>(null)
  useEffect(() => {
    form.current?.querySelector('.wrong')?.parentElement?.scrollIntoView({ block: 'nearest' })
  }, [call?.outcome && call.id])

  const submit = (event: Event): void => {
    event.preventDefault()
    onRun(text)
  }
  const typeJson = (typed: string): void => {
    setWantsJson(true)
    // Never empty, which would bring the starting value back.
    onDraft(typed || ' ')
  }
  return (
    <form
      ref={form}
      class="panel"
      aria-label={t.arguments}
      onSubmit={submit}
      onKeyDown={(event) => isEnter(event) && (event.ctrlKey || event.metaKey) && submit(event)}
    >
      <div class="panel-head">
        <h2>{t.arguments}</h2>
        <Segmented
          label={t.editor}
          value={isJson ? 'json' : 'form'}
          options={[
            ['form', t.form],
            ['json', 'JSON'],
          ]}
          onChange={(editor) => setWantsJson(editor === 'json')}
        />
      </div>
      {!!tool.examples?.length && (
        <div class="facts presets">
          <span class="caption">{t.examples}</span>
          {tool.examples.map((example, index) => (
            <button key={index} type="button" class="button small" onClick={() => onDraft(toJson(example.arguments))}>
              {example.ask}
            </button>
          ))}
        </div>
      )}
      <div class="panel-body">
        {isJson ? (
          <>
            <textarea
              class="mono raw"
              aria-label="JSON"
              aria-invalid={!isRecord(value)}
              rows={10}
              spellcheck={false}
              value={text}
              onInput={(event) => typeJson(event.currentTarget.value)}
            />
            {!isRecord(value) && <p class="hint warning">{whyNoForm(text)}</p>}
          </>
        ) : takesNothing ? (
          <p class="muted">{t.noParameters}</p>
        ) : (
          <Fields
            schema={schema}
            root={root}
            value={value}
            violations={violations}
            onChange={(next) => onDraft(toJson(next))}
          />
        )}
      </div>
      <div class="panel-foot">
        <button type="submit" class="button primary" aria-keyshortcuts="Control+Enter Meta+Enter">
          <Play />
          {t.run}
        </button>
        <kbd>{RUN_KEYS}</kbd>
        <span class="spacer" />
        <button type="button" class="button quiet" onClick={() => onDraft('')}>
          {t.reset}
        </button>
        <label class="check">
          <input
            type="checkbox"
            checked={runsOnSave.value}
            onChange={(event) => {
              runsOnSave.value = event.currentTarget.checked
            }}
          />
          {t.runOnSave}
        </label>
      </div>
    </form>
  )
}

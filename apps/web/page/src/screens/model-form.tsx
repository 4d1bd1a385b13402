import type { ConnectionTest, SettingsInput, SettingsView } from '@x/adapter-deepseek'
import type { JSX } from 'preact'
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks'
import { api } from '../data/api.ts'
import { model } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import { Growing, Segmented, Spinner } from '../ui/controls.tsx'
import { Problem } from '../ui/problem.tsx'

/** A sentence for a success, or a failure. */
type Report = string | { message: string; code?: string }

type Provider = 'deepseek' | 'local'

const providerOf = ({ baseURL }: SettingsView): Provider =>
  /^https:\/\/api\.deepseek\.com(\/|$)/.test(baseURL) ? 'deepseek' : 'local'

export function ModelForm(): JSX.Element {
  const { settings, advice, name } = model.value
  return settings ? <Form settings={settings} /> : <p class={advice ? 'notice warn' : 'muted'}>{advice ?? name}</p>
}

function Form({ settings }: { settings: SettingsView }): JSX.Element {
  const id = useId()
  const startFor = (provider: Provider): Required<SettingsInput> =>
    provider === providerOf(settings)
      ? { baseURL: settings.baseURL, apiKey: '', model: settings.ready ? settings.model : '' }
      : { baseURL: '', apiKey: '', model: '' }
  const [provider, setProvider] = useState(providerOf(settings))
  const [input, setInput] = useState(startFor(provider))
  const [report, setReport] = useState<Report>()
  const [models, setModels] = useState<string[]>([])
  const [isBusy, setBusy] = useState(false)
  const edits = useRef(0)

  /** A report is about what the form held, so an edit takes it back, along with one that is on its way. */
  const edit = (next: Required<SettingsInput>): void => {
    edits.current++
    if (next.baseURL !== input.baseURL) setModels([])
    setInput(next)
    setReport(undefined)
    setBusy(false)
  }
  // A key typed for one provider is never carried over to the other.
  const choose = (next: Provider): void => {
    setProvider(next)
    edit(startFor(next))
  }
  // The connection may change beneath the form: forgotten, or saved in another tab.
  useLayoutEffect(() => {
    setProvider(providerOf(settings))
    setInput(startFor(providerOf(settings)))
  }, [settings.baseURL, settings.model, settings.hasKey])
  const attempt = async (work: (isCurrent: () => boolean) => Promise<Report>): Promise<void> => {
    const before = edits.current
    const isCurrent = (): boolean => edits.current === before
    setBusy(true)
    setReport(undefined)
    const result = await work(isCurrent).catch((error: Error) => error)
    if (!isCurrent()) return
    setReport(result)
    setBusy(false)
  }
  const test = async (isCurrent: () => boolean): Promise<Report> => {
    const result = await api<ConnectionTest>('POST', '/model/test', input)
    if (isCurrent()) {
      setModels(result.models ?? [])
      if (provider === 'local') setInput((now) => ({ ...now, model: now.model || (result.model ?? '') }))
    }
    return result.ok ? t.connected(result.baseURL) : result
  }
  const save = async (): Promise<Report> => {
    await api('PUT', '/model', input)
    setInput((now) => ({ ...now, apiKey: '' }))
    return t.saved
  }
  const forget = async (): Promise<Report> => {
    await api('DELETE', '/model')
    return t.forgotten
  }
  const submit = (event: Event): void => {
    event.preventDefault()
    if (!isBusy) void attempt(save)
  }

  const isSameServer = input.baseURL === settings.baseURL
  const field = (name: keyof SettingsInput, label: string, isOptional: boolean, hint: string, extra: object) => (
    <div class="field">
      <div class="field-head">
        <label for={id + name}>{label}</label>
        {isOptional && <span class="type">{t.optional}</span>}
      </div>
      <input
        id={id + name}
        aria-describedby={hint ? `${id + name}-hint` : undefined}
        autocomplete="off"
        spellcheck={false}
        value={input[name]}
        onInput={(event) => edit({ ...input, [name]: event.currentTarget.value })}
        {...extra}
      />
      {hint && (
        <p id={`${id + name}-hint`} class="hint">
          {hint}
        </p>
      )}
    </div>
  )
  const isLocal = provider === 'local'
  return (
    <form class="panel" aria-label={t.model} onSubmit={submit}>
      <div class="panel-body fields">
        <Segmented
          label={t.provider}
          value={provider}
          options={[
            ['deepseek', 'DeepSeek'],
            ['local', t.localServer],
          ]}
          onChange={choose}
        />
        {isLocal &&
          field('baseURL', t.serverURL, false, t.serverHint, {
            required: true,
            // A blank address would mean DeepSeek's, and send this server's key there.
            pattern: '.*\\S.*',
            placeholder: 'http://127.0.0.1:11434/v1',
          })}
        {field('apiKey', t.apiKey, isLocal, t.keyHint, {
          type: 'password',
          placeholder: isSameServer && settings.hasKey ? t.keyKept : isLocal ? '' : 'sk-…',
        })}
        {field('model', t.model, true, '', { list: `${id}models`, placeholder: isSameServer ? settings.model : '' })}
        <datalist id={`${id}models`}>
          {models.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        {(settings.source === 'config' || settings.source === 'environment') && (
          <p class="hint">{t.setBy[settings.source]}</p>
        )}
        {typeof report === 'string' ? (
          <p class="notice good" role="alert">
            {report}
          </p>
        ) : (
          <Problem problem={report} role="alert" />
        )}
        {typeof report === 'object' && (report.code === 'CHOOSE_MODEL' || report.code === 'UNKNOWN_MODEL') && (
          <div class="facts">
            <Growing items={models} step={12}>
              {(shown) =>
                shown.map((name) => (
                  <button key={name} type="button" class="button small" onClick={() => edit({ ...input, model: name })}>
                    {name}
                  </button>
                ))
              }
            </Growing>
          </div>
        )}
      </div>
      <div class="panel-foot">
        <button type="submit" class="button primary">
          {t.save}
        </button>
        <button
          type="button"
          class="button"
          onClick={({ currentTarget }) => !isBusy && currentTarget.form?.reportValidity() && attempt(test)}
        >
          {t.testConnection}
        </button>
        {isBusy && <Spinner />}
        <span class="spacer" />
        {settings.source === 'saved' && (
          <button type="button" class="button danger" onClick={() => !isBusy && attempt(forget)}>
            {settings.hasKey ? t.forgetKey : t.forgetServer}
          </button>
        )}
      </div>
    </form>
  )
}

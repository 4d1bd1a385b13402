import type { ConnectionTest, SettingsInput, SettingsView } from '@x/adapter-deepseek'
import type { JSX } from 'preact'
import { useId, useLayoutEffect, useState } from 'preact/hooks'
import { api } from '../data/api.ts'
import { model } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import { Segmented, Spinner } from '../ui/controls.tsx'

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
  const [report, setReport] = useState<ConnectionTest>()
  const [models, setModels] = useState<string[]>([])
  const [isBusy, setBusy] = useState(false)

  // A key typed for one provider is never carried over to the other.
  const choose = (next: Provider): void => {
    setProvider(next)
    setInput(startFor(next))
    setReport(undefined)
    setModels([])
  }
  // The connection may change beneath the form: forgotten, or saved in another tab.
  useLayoutEffect(() => {
    setProvider(providerOf(settings))
    setInput(startFor(providerOf(settings)))
  }, [settings.baseURL, settings.model, settings.hasKey])
  const attempt = async (work: () => Promise<ConnectionTest>): Promise<void> => {
    setBusy(true)
    setReport(undefined)
    setReport(await work().catch((error: Error) => ({ ok: false, message: error.message })))
    setBusy(false)
  }
  const test = async (): Promise<ConnectionTest> => {
    const result = await api<ConnectionTest>('POST', '/model/test', input)
    const [first] = result.models ?? []
    setModels(result.models ?? [])
    if (first && provider === 'local') setInput((now) => ({ ...now, model: now.model || first }))
    return result
  }
  const save = async (): Promise<ConnectionTest> => {
    await api('PUT', '/model', input)
    setInput((now) => ({ ...now, apiKey: '' }))
    return { ok: true, message: t.saved }
  }
  const forget = async (): Promise<ConnectionTest> => {
    await api('DELETE', '/model')
    return { ok: true, message: t.forgotten }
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
        onInput={(event) => setInput({ ...input, [name]: event.currentTarget.value })}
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
        {report && (
          <p class={report.ok ? 'notice good' : 'notice bad'} role="alert">
            {report.message}
          </p>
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

import type { JsonSchema } from '@x/dsh-tools'
import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { t } from '../i18n/index.ts'
import { isEnter, parseJson, toJson } from '../ui/format.ts'
import { indexOfChoice } from './schema.ts'

export interface InputProps {
  schema: JsonSchema
  name: string
  /** `undefined` leaves the argument out. */
  value: unknown
  onChange(value: unknown): void
  labels: { id: string; 'aria-label'?: string; 'aria-describedby'?: string; 'aria-required'?: boolean }
}

const LONG_TEXT = /^(code|content|text|body|markdown|html|script|source|prompt)$/i

const shown = (value: unknown): string => (typeof value === 'string' && value ? value : JSON.stringify(value))

const placeholderOf = ({ default: fallback }: JsonSchema): string | undefined =>
  fallback === undefined ? undefined : t.defaultIs(shown(fallback))

/** A text area even for one line, since an input would drop the line breaks of what is pasted. */
export function TextInput({ schema, name, value = '', onChange, labels }: InputProps): JSX.Element {
  const isLong = LONG_TEXT.test(name) || String(value).includes('\n')
  const submitOnEnter = (event: KeyboardEvent): void => {
    if (isLong || !isEnter(event) || event.shiftKey || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    ;(event.target as HTMLTextAreaElement).form?.requestSubmit()
  }
  return (
    <textarea
      {...labels}
      class={isLong ? 'long' : ''}
      rows={isLong ? 4 : 1}
      spellcheck={false}
      placeholder={placeholderOf(schema)}
      value={value as string}
      onInput={(event) => onChange(event.currentTarget.value || undefined)}
      onKeyDown={submitOnEnter}
    />
  )
}

/** Keeps what was typed, such as `1.` or `[`, for as long as it stands for the value. */
function useTyped({ value, onChange }: InputProps, write: (value: unknown) => string, read: (text: string) => unknown) {
  const [typed, setTyped] = useState('')
  const parse = (text: string): unknown => (text.trim() ? read(text) : undefined)
  const isCurrent = JSON.stringify(parse(typed)) === JSON.stringify(value)
  return {
    value: isCurrent ? typed : value === undefined ? '' : write(value),
    onInput({ currentTarget }: { currentTarget: { value: string } }): void {
      setTyped(currentTarget.value)
      onChange(parse(currentTarget.value))
    },
  }
}

/** What is not a number, or has too many digits to be one exactly, goes as text, for the pipeline to judge. */
function readNumber(text: string): unknown {
  const number = Number(text)
  return Number.isFinite(number) && (!/^\s*-?\d+\s*$/.test(text) || Number.isSafeInteger(number)) ? number : text
}

export function NumberInput(props: InputProps): JSX.Element {
  const { schema, value, labels } = props
  const range = ('minimum' in schema || 'maximum' in schema) && `${schema.minimum ?? ''} … ${schema.maximum ?? ''}`
  return (
    <input
      {...labels}
      {...useTyped(props, String, readNumber)}
      inputMode="decimal"
      autocomplete="off"
      aria-invalid={typeof value === 'string'}
      placeholder={placeholderOf(schema) ?? (range || undefined)}
    />
  )
}

export function JsonInput(props: InputProps): JSX.Element {
  const typed = useTyped(props, toJson, (text) => (parseJson(text) === undefined ? text : parseJson(text)))
  return (
    <textarea
      {...props.labels}
      {...typed}
      class="mono"
      rows={1}
      spellcheck={false}
      placeholder={placeholderOf(props.schema) ?? 'JSON'}
    />
  )
}

export function SwitchInput({ schema, value, onChange, labels }: InputProps): JSX.Element {
  return (
    <input
      {...labels}
      type="checkbox"
      class="switch"
      checked={(value ?? schema.default) === true}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  )
}

export function ChoiceInput({ schema, value, onChange, labels }: InputProps): JSX.Element {
  return (
    <select
      {...labels}
      class={value === undefined ? 'unset' : ''}
      value={indexOfChoice(schema, value)}
      onChange={(event) => onChange(schema.enum?.[Number(event.currentTarget.value)])}
    >
      <option value={-1}>{placeholderOf(schema) ?? t.unset}</option>
      {schema.enum?.map((choice, index) => (
        <option key={index} value={index}>
          {shown(choice)}
        </option>
      ))}
    </select>
  )
}

import type { JsonSchema } from '@x/dsh-tools'
import { CalendarDays, Clock } from 'lucide-preact'
import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { t } from '../i18n/index.ts'
import { isEnter } from '../ui/format.ts'
import { parseExactly, parseJson, parseNumber, toJson } from '../ui/json.ts'
import { exampleOf, fromPicker, pickerOf, toPicker } from './formats.ts'
import { indexOfChoice } from './schema.ts'

export interface InputProps {
  schema: JsonSchema
  name: string
  /** `undefined` leaves the argument out. */
  value: unknown
  onChange(value: unknown): void
  /** What is shown for no value: the default, or what is sent in its place. */
  placeholder?: string
  labels: {
    id: string
    'aria-label'?: string
    'aria-describedby'?: string
    'aria-required'?: boolean
    'aria-invalid'?: boolean
  }
}

const LONG_TEXT = /^(code|content|text|body|markdown|html|script|source|prompt)$/i

/** Text is quoted only where it could be taken for something else. */
export const shown = (value: unknown): string =>
  typeof value === 'string' && value && value === value.trim() && parseJson(value) === undefined
    ? value
    : JSON.stringify(value)

/** A text area even for one line, since an input would drop the line breaks of what is pasted. */
export function TextInput(props: InputProps): JSX.Element {
  const { schema, name, value = '', onChange, placeholder, labels } = props
  const example = exampleOf(schema)
  const isLong = LONG_TEXT.test(name) || String(value).includes('\n')
  const submitOnEnter = (event: KeyboardEvent): void => {
    if (isLong || !isEnter(event) || event.shiftKey || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    ;(event.target as HTMLTextAreaElement).form?.requestSubmit()
  }
  return (
    <div class="text-input">
      <textarea
        {...labels}
        class={isLong ? 'long' : ''}
        rows={isLong ? 4 : 1}
        spellcheck={false}
        placeholder={placeholder ?? (example && t.forExample(example))}
        value={value as string}
        onInput={(event) => onChange(event.currentTarget.value || undefined)}
        onKeyDown={submitOnEnter}
      />
      {pickerOf(schema) && <Picker {...props} />}
    </div>
  )
}

/** The browser's picker, as a button. The text beside it stays the value, since a picker cannot hold every one. */
function Picker({ schema, name, value = '', onChange }: InputProps): JSX.Element {
  const type = pickerOf(schema) as 'date'
  return (
    <span class="icon-button picker" title={t.pick(name)}>
      {pickerOf(schema) === 'time' ? <Clock /> : <CalendarDays />}
      <input
        type={type}
        aria-label={t.pick(name)}
        value={toPicker(value as string, schema)}
        onClick={(event) => event.currentTarget.showPicker()}
        onInput={({ currentTarget: { value: picked } }) => onChange(picked ? fromPicker(picked, schema) : undefined)}
      />
    </span>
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
const readNumber = (text: string): unknown => parseNumber(text) ?? text

export function NumberInput(props: InputProps): JSX.Element {
  const { schema, value, placeholder, labels } = props
  const range = ['minimum' in schema && `≥ ${schema.minimum}`, 'maximum' in schema && `≤ ${schema.maximum}`]
  return (
    <input
      {...labels}
      {...useTyped(props, String, readNumber)}
      inputMode="decimal"
      autocomplete="off"
      aria-invalid={labels['aria-invalid'] || (typeof value === 'string' && !schema.type?.includes('string'))}
      placeholder={placeholder ?? range.filter(Boolean).join(', ')}
    />
  )
}

function readJson(text: string): unknown {
  const value = parseExactly(text)
  return value === undefined ? text : value
}

export function JsonInput(props: InputProps): JSX.Element {
  const { value, placeholder = 'JSON', labels } = props
  const typed = useTyped(props, toJson, readJson)
  return (
    <div class="json-input">
      <textarea {...labels} {...typed} class="mono" rows={1} spellcheck={false} placeholder={placeholder} />
      {value === typed.value && <p class="hint warning">{t.sentAsText}</p>}
    </div>
  )
}

export function SwitchInput({ schema, value, onChange, placeholder, labels }: InputProps): JSX.Element {
  const state = value ?? schema.default
  return (
    <>
      {state === undefined && <span class="type">{placeholder ?? t.unset}</span>}
      <input
        {...labels}
        type="checkbox"
        class="switch"
        checked={state === true}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </>
  )
}

export function ChoiceInput({ schema, value, onChange, placeholder, labels }: InputProps): JSX.Element {
  return (
    <select
      {...labels}
      class={value === undefined ? 'unset' : ''}
      value={indexOfChoice(schema, value)}
      onChange={(event) => onChange(schema.enum?.[Number(event.currentTarget.value)])}
    >
      <option value={-1}>{placeholder ?? t.unset}</option>
      {schema.enum?.map((choice, index) => (
        <option key={index} value={index}>
          {shown(choice)}
        </option>
      ))}
    </select>
  )
}

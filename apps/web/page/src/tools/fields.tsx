import type { JsonSchema } from '@x/dsh-tools'
import { Plus, X } from 'lucide-preact'
import type { JSX } from 'preact'
import { useId, useState } from 'preact/hooks'
import type { Violation } from '../../../src/protocol.ts'
import { formatExamples } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import { Growing, IconButton } from '../ui/controls.tsx'
import { exampleOf } from './formats.ts'
import { ChoiceInput, type InputProps, JsonInput, NumberInput, SwitchInput, shown, TextInput } from './inputs.tsx'
import { blank, canShow, type Empty, emptiesOf, emptyOf, flatten, type Kind, kindOf, typeName } from './schema.ts'
import { within } from './violations.ts'

interface FieldProps extends Omit<InputProps, 'labels'> {
  root: JsonSchema
  /** What the last call found wrong with this value, or inside it. */
  violations: Violation[]
}

type ControlProps = FieldProps & InputProps

/** An object's properties. Those that the schema does not name are shown too, since they would be sent. */
export function Fields({ schema, root, value, violations, onChange }: Omit<FieldProps, 'name'>): JSX.Element {
  const { properties = {}, required = [] } = schema
  const values = new Map(Object.entries(value as object))
  const names = [...new Set([...Object.keys(properties), ...values.keys()])]
  const update = (changed: string) => (next: unknown) => {
    const entries = names.map((name) => [name, name === changed ? next : values.get(name)])
    onChange(Object.fromEntries(entries.filter(([, each]) => each !== undefined)))
  }
  return (
    <div class="fields">
      {names.map((name) => (
        <Field
          key={name}
          name={name}
          root={root}
          schema={Object.hasOwn(properties, name) ? flatten(properties[name], root) : { description: t.notInSchema }}
          isRequired={required.includes(name)}
          value={values.get(name)}
          violations={within(violations, name)}
          onChange={update(name)}
        />
      ))}
    </div>
  )
}

/** Once a value needs the JSON control it keeps it, so that the control does not change under the typing. */
function useKind({ schema, value }: FieldProps): Kind {
  const [needsJson, setNeedsJson] = useState(false)
  const kind = kindOf(schema)
  const next = value !== undefined && (needsJson || !canShow(kind, value, schema))
  if (next !== needsJson) setNeedsJson(next)
  return next ? 'json' : kind
}

/** An emptied control sends `empty` and says so. With no `empty`, its argument is left out and takes its default. */
function sendingWhenEmpty<T extends FieldProps>(props: T, empty: Empty | undefined): T {
  const { schema, value } = props
  const onChange = (next: unknown): void => props.onChange(next === undefined ? empty : next)
  if (value !== undefined && [empty, ...emptiesOf(schema)].includes(value as Empty))
    return {
      ...props,
      onChange,
      value: undefined,
      schema: { ...schema, default: undefined },
      placeholder: shown(value),
    }
  const hasDefault = value === undefined && schema.default !== undefined
  return { ...props, onChange, placeholder: hasDefault ? t.defaultIs(shown(schema.default)) : undefined }
}

/** Buttons for the values that cannot be typed. `empty` needs one only to take the place of another value. */
function Empties({ name, schema, value, onChange, empty }: FieldProps & { empty: Empty | undefined }): JSX.Element[] {
  return emptiesOf(schema)
    .filter((each) => !(each === empty && value === each) && (each === null || !value))
    .map((each) => (
      <button
        key={shown(each)}
        type="button"
        class="chip mono"
        aria-label={t.setTo(name, shown(each))}
        title={t.setTo(name, shown(each))}
        aria-pressed={value === each}
        onClick={() => onChange(value === each ? empty : each)}
      >
        {shown(each)}
      </button>
    ))
}

/** What is wrong with a value. A list or a group leaves what is wrong inside it to its own fields. */
function complaintsOf({ schema, violations }: FieldProps, kind: Kind): string[] {
  const own = violations.filter(({ path }) => !path.length || (kind !== 'list' && kind !== 'group'))
  const lines = own.map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message))
  const example = lines.length ? exampleOf(schema) : undefined
  return example && !lines.join().includes(formatExamples.value[String(schema.format)] ?? example)
    ? [...lines, t.forExample(example)]
    : lines
}

const Complaints = ({ id, lines }: { id: string; lines: string[] }): JSX.Element | false =>
  lines.length > 0 && (
    <p id={`${id}-wrong`} class="hint literal wrong">
      {lines.join('\n')}
    </p>
  )

function Field({ isRequired, ...given }: FieldProps & { isRequired: boolean }): JSX.Element {
  const empty = isRequired ? emptyOf(given.schema) : undefined
  const props = sendingWhenEmpty(given, empty)
  const { schema, root, name, value, onChange } = props
  const id = useId()
  const kind = useKind(props)
  const Control = CONTROLS[kind]
  const isCompound = kind === 'list' || kind === 'group'
  const hint = schema.description && `${id}-hint`
  const complaints = complaintsOf(given, kind)
  const labels = {
    id,
    'aria-describedby': [hint, complaints.length && `${id}-wrong`].filter(Boolean).join(' ') || undefined,
    'aria-required': isRequired && kind !== 'boolean',
    'aria-invalid': complaints.length > 0,
  }
  const control = <Control {...props} labels={labels} />
  return (
    <div class="field" {...(isCompound && { role: 'group', 'aria-label': name })}>
      <div class="field-head">
        {isCompound ? (
          <span class="name">{name}</span>
        ) : (
          <label for={id} class="name">
            {name}
          </label>
        )}
        <span class="type">{typeName(schema, root)}</span>
        {isRequired && <span class="required">{t.required}</span>}
        <span class="spacer" />
        {!isRequired && value !== undefined && (
          <IconButton icon={X} label={t.clear(name)} onClick={() => onChange(undefined)} />
        )}
        <Empties {...given} empty={empty} />
        {kind === 'boolean' && control}
      </div>
      {hint && (
        <p id={hint} class="hint">
          {schema.description}
        </p>
      )}
      {kind !== 'boolean' && control}
      <Complaints id={id} lines={complaints} />
    </div>
  )
}

function AddButton({ label, hint, onClick }: { label: string; hint?: string; onClick(): void }) {
  return (
    <div class="add">
      <button type="button" class="button small" onClick={onClick}>
        <Plus />
        {label}
      </button>
      {hint && <span class="hint">{hint}</span>}
    </div>
  )
}

/** An optional group is made when asked for, which also lets a schema contain itself. */
function Group(props: ControlProps): JSX.Element {
  const { schema, root, value, onChange, placeholder } = props
  if (value === undefined)
    return (
      <AddButton
        label={t.addFields}
        hint={placeholder}
        onClick={() => onChange(schema.default ?? blank(schema, root))}
      />
    )
  return (
    <div class="group">
      <Fields {...props} />
    </div>
  )
}

function List({ schema, root, name, value, violations, onChange, placeholder, labels }: ControlProps): JSX.Element {
  const items = (value ?? []) as unknown[]
  const itemSchema = flatten(schema.items, root)
  const add = (): void => {
    onChange([...items, itemSchema.default ?? blank(itemSchema, root)])
    requestAnimationFrame(() => document.getElementById(`${labels.id}-${items.length}`)?.focus())
  }
  return (
    <div class="list">
      <Growing items={items}>
        {(some) =>
          some.map((item, index) => (
            <Item
              key={index}
              id={`${labels.id}-${index}`}
              schema={itemSchema}
              root={root}
              name={`${name} ${index + 1}`}
              value={item}
              violations={within(violations, index)}
              onChange={(next) => onChange(items.with(index, next))}
              onRemove={() => onChange(items.toSpliced(index, 1))}
            />
          ))
        }
      </Growing>
      <AddButton label={t.addItem} hint={value && !items.length ? '[]' : placeholder} onClick={add} />
    </div>
  )
}

/** A list has no gaps, so an emptied item is still sent. */
function Item({ id, onRemove, ...given }: FieldProps & { id: string; onRemove(): void }): JSX.Element {
  const empty = kindOf(given.schema) === 'text' ? '' : null
  const props = sendingWhenEmpty(given, empty)
  const kind = useKind(props)
  const Control = CONTROLS[kind]
  const complaints = complaintsOf(given, kind)
  const wrong = complaints.length ? { 'aria-invalid': true, 'aria-describedby': `${id}-wrong` } : {}
  return (
    <>
      <div class="item">
        <Control {...props} labels={{ id, 'aria-label': props.name, ...wrong }} />
        <Empties {...given} empty={empty} />
        <IconButton icon={X} label={t.remove(props.name)} onClick={onRemove} />
      </div>
      <Complaints id={id} lines={complaints} />
    </>
  )
}

const CONTROLS: Record<Kind, (props: ControlProps) => JSX.Element> = {
  text: TextInput,
  number: NumberInput,
  boolean: SwitchInput,
  choice: ChoiceInput,
  json: JsonInput,
  list: List,
  group: Group,
}

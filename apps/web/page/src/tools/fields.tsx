import type { JsonSchema } from '@x/dsh-tools'
import { Plus, X } from 'lucide-preact'
import type { JSX } from 'preact'
import { useId, useState } from 'preact/hooks'
import { t } from '../i18n/index.ts'
import { Growing, IconButton } from '../ui/controls.tsx'
import { ChoiceInput, type InputProps, JsonInput, NumberInput, SwitchInput, TextInput } from './inputs.tsx'
import { blank, canShow, flatten, type Kind, kindOf, typeName } from './schema.ts'

interface FieldProps extends Omit<InputProps, 'labels'> {
  root: JsonSchema
}

type ControlProps = FieldProps & InputProps

/** An object's properties. Those that the schema does not name are shown too, since they would be sent. */
export function Fields({ schema, root, value, onChange }: Omit<FieldProps, 'name'>): JSX.Element {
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

function Field(props: FieldProps & { isRequired: boolean }): JSX.Element {
  const { schema, root, name, value, isRequired, onChange } = props
  const id = useId()
  const kind = useKind(props)
  const Control = CONTROLS[kind]
  const isCompound = kind === 'list' || kind === 'group'
  const hint = schema.description && `${id}-hint`
  const labels = { id, 'aria-describedby': hint, 'aria-required': isRequired && kind !== 'boolean' }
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
        {kind === 'boolean' && control}
      </div>
      {hint && (
        <p id={hint} class="hint">
          {schema.description}
        </p>
      )}
      {kind !== 'boolean' && control}
    </div>
  )
}

function AddButton({ label, schema, onClick }: { label: string; schema?: JsonSchema | false; onClick(): void }) {
  return (
    <div class="add">
      <button type="button" class="button small" onClick={onClick}>
        <Plus />
        {label}
      </button>
      {schema && schema.default !== undefined && (
        <span class="hint">{t.defaultIs(JSON.stringify(schema.default))}</span>
      )}
    </div>
  )
}

/** An optional group is made when asked for, which also lets a schema contain itself. */
function Group(props: ControlProps): JSX.Element {
  const { schema, root, value, onChange } = props
  if (value === undefined)
    return (
      <AddButton label={t.addFields} schema={schema} onClick={() => onChange(schema.default ?? blank(schema, root))} />
    )
  return (
    <div class="group">
      <Fields {...props} />
    </div>
  )
}

function List({ schema, root, name, value, onChange, labels }: ControlProps): JSX.Element {
  const items = (value ?? []) as unknown[]
  const itemSchema = flatten(schema.items, root)
  const add = (): void => {
    onChange([...items, itemSchema.default ?? blank(itemSchema, root)])
    requestAnimationFrame(() => document.getElementById(`${labels.id}-${items.length}`)?.focus())
  }
  return (
    <div class="list">
      <Growing items={items}>
        {(shown) =>
          shown.map((item, index) => (
            <Item
              key={index}
              schema={itemSchema}
              root={root}
              name={`${name} ${index + 1}`}
              labels={{ id: `${labels.id}-${index}`, 'aria-label': `${name} ${index + 1}` }}
              value={item}
              onChange={(next) => onChange(items.with(index, next === undefined ? '' : next))}
              onRemove={() => onChange(items.toSpliced(index, 1))}
            />
          ))
        }
      </Growing>
      <AddButton label={t.addItem} schema={value === undefined && schema} onClick={add} />
    </div>
  )
}

/** A list has no gaps, so an emptied item is held as an empty text, and shown as no value. */
function Item({ onRemove, ...given }: ControlProps & { onRemove(): void }): JSX.Element {
  const props = { ...given, value: given.value === '' ? undefined : given.value }
  const Control = CONTROLS[useKind(props)]
  return (
    <div class="item">
      <Control {...props} />
      <IconButton icon={X} label={t.remove(props.name)} onClick={onRemove} />
    </div>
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

import { Check, ChevronRight, Copy, LoaderCircle, type LucideIcon, Search, X } from 'lucide-preact'
import type { ComponentChildren, JSX } from 'preact'
import { useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks'
import { t } from '../i18n/index.ts'
import { isEnter } from './format.ts'

export type Tone = 'good' | 'bad' | 'warn' | 'info' | 'plain'

export interface Parent {
  children?: ComponentChildren
}

export function IconButton(props: { icon: LucideIcon; label: string; onClick(): unknown }): JSX.Element {
  const { icon: Icon, label, onClick } = props
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} onClick={onClick}>
      <Icon />
    </button>
  )
}

export function CopyButton({ text }: { text: string | (() => Promise<string>) }): JSX.Element {
  const [isCopied, setCopied] = useState(false)
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(typeof text === 'string' ? text : await text())
    setCopied(true)
    setTimeout(() => setCopied(false), 1500)
  }
  return <IconButton icon={isCopied ? Check : Copy} label={isCopied ? t.copied : t.copy} onClick={copy} />
}

export const Spinner = (): JSX.Element => <LoaderCircle class="spinner" />

export const Badge = ({ tone = 'plain', children }: Parent & { tone?: Tone }): JSX.Element => (
  <span class={`badge ${tone}`}>{children}</span>
)

interface SegmentedProps<T> {
  label: string
  value: T
  options: [value: T, label: string][]
  onChange(value: NoInfer<T>): void
}

export function Segmented<T extends string>({ label, value, options, onChange }: SegmentedProps<T>): JSX.Element {
  const name = useId()
  return (
    <div class="segmented" role="radiogroup" aria-label={label}>
      {options.map(([option, text]) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {text}
        </label>
      ))}
    </div>
  )
}

interface SearchProps {
  label: string
  value: string
  onInput(value: string): void
  /** Given for a screen's main search, which `/` also focuses. */
  onEnter?(): void
}

export function SearchBox({ label, value, onInput, onEnter }: SearchProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null)
  const isMain = onEnter !== undefined
  useEffect(() => {
    const focus = (event: KeyboardEvent): void => {
      if (!isMain || event.key !== '/' || (event.target as Element).closest('input, textarea, select')) return
      event.preventDefault()
      input.current?.focus()
    }
    addEventListener('keydown', focus)
    return () => removeEventListener('keydown', focus)
  }, [isMain])
  return (
    <div class="search">
      <Search />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
        onKeyDown={(event) => isEnter(event) && onEnter?.()}
      />
      {isMain && !value && <kbd>/</kbd>}
    </div>
  )
}

/** Its content is made only while it is open. */
export function Fold(props: Parent & { summary: ComponentChildren; open?: boolean; class?: string }): JSX.Element {
  const [choice, setChoice] = useState<boolean>()
  const isOpen = choice ?? props.open ?? false
  return (
    <div class={`fold ${props.class ?? ''}`}>
      <button type="button" class="fold-head" aria-expanded={isOpen} onClick={() => setChoice(!isOpen)}>
        <ChevronRight class="chevron" />
        {props.summary}
      </button>
      {isOpen && <div class="fold-body">{props.children}</div>}
    </div>
  )
}

export function Dialog(props: Parent & { title: string; isWide?: boolean; onClose(): void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null)
  const id = useId()
  useLayoutEffect(() => {
    const element = dialog.current
    element?.showModal()
    // Closed before it is removed, so that focus returns to where it was.
    return () => element?.close()
  }, [])
  return (
    <dialog ref={dialog} class={props.isWide ? 'wide' : ''} aria-labelledby={id} closedby="any" onClose={props.onClose}>
      <h2 id={id}>{props.title}</h2>
      {props.children}
      <IconButton icon={X} label={t.close} onClick={props.onClose} />
    </dialog>
  )
}

export function Empty({ icon: Icon, title, children }: Parent & { icon: LucideIcon; title: string }): JSX.Element {
  return (
    <div class="empty">
      <Icon />
      <p class="empty-title">{title}</p>
      {children && <p>{children}</p>}
    </div>
  )
}

/** The first part of a long list, with a button for more. */
export function Growing<T>(props: { items: readonly T[]; step?: number; children(items: T[]): ComponentChildren }) {
  const { items, step = 50, children } = props
  const [count, setCount] = useState(step)
  return (
    <>
      {children(items.slice(0, count))}
      {items.length > count && (
        <button type="button" class="button quiet more" onClick={() => setCount(count * 3)}>
          {t.showMore}
        </button>
      )}
    </>
  )
}

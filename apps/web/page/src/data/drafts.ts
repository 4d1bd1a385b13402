import { type Signal, signal } from '@preact/signals'

const drafts = new Map<string, Signal<string>>()

function draftOf(key: string): Signal<string> {
  const draft = drafts.get(key) ?? signal(sessionStorage.getItem(key) ?? '')
  drafts.set(key, draft)
  return draft
}

/** Keeps typing across a reload. A text too large for the browser's storage lasts until then. */
export function saveDraft(key: string, text: string): void {
  draftOf(key).value = text
  sessionStorage.removeItem(key)
  try {
    if (text) sessionStorage.setItem(key, text)
  } catch {}
}

/** A draft and its setter. It follows whoever else saves it. */
export const useDraft = (key: string): [string, (text: string) => void] => [
  draftOf(key).value,
  (text) => saveDraft(key, text),
]

import { signal } from '@preact/signals'

/** Code that is fetched when first asked for. A component that asks is drawn again once it is there. */
export function lazy<T>(load: () => Promise<T>): () => T | undefined {
  const loaded = signal<T | undefined>(undefined)
  let isAsked = false
  const ask = async (): Promise<void> => {
    isAsked = true
    try {
      loaded.value = await load()
    } catch {
      isAsked = false
    }
  }
  return () => {
    if (!isAsked) void ask()
    return loaded.value
  }
}

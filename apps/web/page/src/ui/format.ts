import { language } from '../i18n/index.ts'

export function duration(ms: number): string {
  if (ms < 1000) return `${ms.toFixed(ms < 1 ? 2 : ms < 100 ? 1 : 0)} ms`
  return ms < 60_000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.floor(ms / 60_000)} min ${Math.floor(ms / 1000) % 60} s`
}

export const clock = new Intl.DateTimeFormat(language, { timeStyle: 'medium', hourCycle: 'h23' }).format
export const dayAndTime = new Intl.DateTimeFormat(language, {
  dateStyle: 'medium',
  timeStyle: 'short',
  hourCycle: 'h23',
}).format
export const compact = new Intl.NumberFormat(language, { notation: 'compact', maximumFractionDigits: 1 }).format

/** Arguments in a line: `path: "src", recursive: true`. The text may be cut short or broken. */
export const gist = (text: string): string =>
  text
    .slice(0, 200)
    .replace(/^\s*\{|\}\s*$/g, '')
    .replace(/"((?:[^"\\]|\\.)*)"(\s*:)?\s*|,\s*/g, (whole, key, colon) =>
      colon ? `${key}: ` : whole.startsWith(',') ? ', ' : whole,
    )

/** Whether each word of a search occurs in one of the texts. */
export function matches(search: string, ...texts: (string | undefined)[]): boolean {
  const all = texts.join('\n').toLowerCase()
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => all.includes(word))
}

/** Enter, unless it confirms an input method's candidate. Safari ends the composition first, but leaves code 229. */
export const isEnter = (event: KeyboardEvent): boolean =>
  event.key === 'Enter' && !event.isComposing && event.keyCode !== 229

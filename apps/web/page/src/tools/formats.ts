import type { JsonSchema } from '@x/dsh-tools'
import { formatExamples } from '../data/store.ts'

type Picker = 'date' | 'time' | 'datetime-local'

const PICKERS: Partial<Record<string, Picker>> = {
  date: 'date',
  time: 'time',
  'iso-time': 'time',
  'date-time': 'datetime-local',
  'iso-date-time': 'datetime-local',
}

const MINUTE_MS = 60_000

/** The browser's picker for a string's `format`, if there is one. */
export const pickerOf = ({ format, namedFormat }: JsonSchema): Picker | undefined =>
  PICKERS[String(format ?? namedFormat)]

/** `2027-01-31T09:30:00`, on the person's own clock. */
const wallClock = (moment: Date): string =>
  new Date(moment.getTime() - moment.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 19)

function offsetOf(moment: Date): string {
  const minutes = -moment.getTimezoneOffset()
  return (minutes < 0 ? '-' : '+') + new Date(Math.abs(minutes) * MINUTE_MS).toISOString().slice(11, 16)
}

function fits(text: string, { pattern = '' }: JsonSchema): boolean {
  try {
    return new RegExp(String(pattern), 'u').test(text)
  } catch {
    return true
  }
}

/** A picker's value as the schema takes it. A picker knows no zone, and Zod's pattern refuses an offset. */
export function fromPicker(picked: string, schema: JsonSchema): string {
  const picker = pickerOf(schema)
  const moment = new Date(picker === 'time' ? `${wallClock(new Date()).slice(0, 11)}${picked}` : picked)
  if (picker === 'date' || Number.isNaN(moment.getTime())) return picked
  const start = picker === 'time' ? 11 : 0
  const local = wallClock(moment).slice(start)
  const inUtc = `${moment.toISOString().slice(start, 19)}Z`
  return [local + offsetOf(moment), inUtc].find((text) => fits(text, schema)) ?? local
}

/** Where a picker opens, for what is typed beside it. */
export function toPicker(text: string, schema: JsonSchema): string {
  const picker = pickerOf(schema)
  if (picker !== 'datetime-local') return text.slice(0, picker === 'date' ? 10 : 5)
  return Number.isNaN(Date.parse(text)) ? '' : wallClock(new Date(text)).slice(0, 16)
}

/** A right value for a string's `format`. */
export function exampleOf(schema: JsonSchema): string | undefined {
  const picker = pickerOf(schema)
  if (!picker) return formatExamples.value[String(schema.format)]
  return fromPicker({ date: '2027-01-31', time: '09:30', 'datetime-local': '2027-01-31T09:30' }[picker], schema)
}

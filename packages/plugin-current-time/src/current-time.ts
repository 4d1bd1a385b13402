import { defineTool, ToolError } from '@x/dsh-tools'

export const currentTime = defineTool({
  name: 'current_time',
  title: 'Current time',
  description:
    'Get the current date and time in a time zone. Use it whenever the answer depends on what time or day it is now.',
  parameters: {
    timezone: {
      type: 'string',
      default: 'UTC',
      description: 'An IANA time zone, such as "Asia/Shanghai" or "America/New_York".',
    },
  },
  examples: [
    { ask: 'What time is it in Tokyo?', arguments: { timezone: 'Asia/Tokyo' } },
    { ask: 'Which day of the week is it in New York today?', arguments: { timezone: 'America/New_York' } },
    { ask: '现在北京时间几点？', arguments: { timezone: 'Asia/Shanghai' } },
  ],
  output: {
    schema: {
      time: { type: 'string', required: true, description: 'ISO 8601, such as "2026-03-01T09:30:00+08:00".' },
      timezone: { type: 'string', required: true },
      weekday: { type: 'string', required: true, description: 'In that zone, such as "Sunday".' },
    },
  },
  isConcurrencySafe: true,
  readOnly: true,
  idempotent: true,
  polling: true,
  execute({ timezone }) {
    const parts = clockIn(timezone).formatToParts(Date.now())
    const { year, month, day, hour, minute, second, weekday, timeZoneName } = Object.fromEntries(
      parts.map(({ type, value }) => [type, value]),
    ) as Record<Intl.DateTimeFormatPartTypes, string>
    const offset = timeZoneName.slice('GMT'.length) || '+00:00'
    return { time: `${year}-${month}-${day}T${hour}:${minute}:${second}${offset}`, timezone, weekday }
  },
})

/** Not in the IANA database, but `Intl` guesses: Bangladesh for BST, and Chicago for CST. */
const ABBREVIATION = /^(?!GMT|UCT|[EHM]ST|[CEMW]ET)[A-Z]{2}T$/i

function clockIn(timeZone: string): Intl.DateTimeFormat {
  try {
    if (ABBREVIATION.test(timeZone)) throw new RangeError(timeZone)
    return new Intl.DateTimeFormat('en-US', {
      timeZone,
      weekday: 'long',
      year: 'numeric',
      month: '2-digit',
      day: '2-digit',
      hour: '2-digit',
      minute: '2-digit',
      second: '2-digit',
      hourCycle: 'h23',
      timeZoneName: 'longOffset',
    })
  } catch {
    throw new ToolError('INVALID_ARGS', `Unknown time zone "${timeZone}". Use an IANA name, such as "Asia/Shanghai".`)
  }
}

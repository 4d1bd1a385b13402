import { createTestKit } from '@x/testing'
import fc from 'fast-check'
import { afterEach, expect, test, vi } from 'vitest'
import plugin, * as named from '../src/index.ts'

const kit = await createTestKit([plugin])
afterEach(() => vi.useRealTimers())

function timeAt(instant, timezone) {
  vi.setSystemTime(instant)
  return kit.execute('current_time', { timezone })
}

test('the zone is UTC unless one is given', async () => {
  expect(await timeAt('2026-03-01T00:05:09Z')).toEqual({
    time: '2026-03-01T00:05:09+00:00',
    timezone: 'UTC',
    weekday: 'Sunday',
  })
})

test.each([
  ['2026-12-31T16:00:00Z', 'Asia/Shanghai', '2027-01-01T00:00:00+08:00', 'Friday'],
  ['2026-03-01T00:00:00Z', 'CET', '2026-03-01T01:00:00+01:00', 'Sunday'],
  ['2026-03-01T00:00:00Z', 'asia/kathmandu', '2026-03-01T05:45:00+05:45', 'Sunday'],
  ['2026-03-08T06:59:59Z', 'America/New_York', '2026-03-08T01:59:59-05:00', 'Sunday'],
  ['2026-03-08T07:00:00Z', 'America/New_York', '2026-03-08T03:00:00-04:00', 'Sunday'],
  ['2026-01-01T00:00:00Z', 'America/St_Johns', '2025-12-31T20:30:00-03:30', 'Wednesday'],
])('%s in %s is %s', async (instant, timezone, time, weekday) => {
  expect(await timeAt(instant, timezone)).toEqual({ time, timezone, weekday })
})

test('in any zone, the time reads back as the same instant', async () => {
  const zones = fc.constantFrom(...Intl.supportedValuesOf('timeZone'))
  await fc.assert(
    fc.asyncProperty(zones, fc.integer({ min: 1e9, max: 3e9 }), async (zone, seconds) => {
      expect(Date.parse((await timeAt(seconds * 1000, zone)).time)).toBe(seconds * 1000)
    }),
  )
})

test.each(['Mars/Olympus', '', 'Beijing', 'BST', 'cst'])(
  'the unknown zone "%s" is a clear failure',
  async (timezone) => {
    const { error, text } = await kit.call('current_time', { timezone })
    expect(error.code).toBe('INVALID_ARGS')
    expect(text).toContain(`Unknown time zone "${timezone}". Use an IANA name`)
  },
)

test('the named exports are the same plugin', () => {
  expect(named).toMatchObject(plugin)
})

import { expect, test } from 'vitest'
import { retryDelay } from '../src/index.ts'

const busy = { code: 'RATE_LIMIT', message: 'Busy', retryable: true }

test.each([
  [1, 500],
  [2, 1000],
  [5, 8000],
])('retry %i waits a varying time of up to %i ms', (attempt, ceiling) => {
  const delays = Array.from({ length: 100 }, () => retryDelay(busy, attempt))
  expect(Math.min(...delays)).toBeGreaterThanOrEqual(ceiling / 2)
  expect(Math.max(...delays)).toBeLessThanOrEqual(ceiling)
  expect(new Set(delays).size).toBeGreaterThan(1)
})

test("waits as long as the server asks, and otherwise no longer than the policy's limit", () => {
  expect(retryDelay({ ...busy, retryAfterMs: 30_000 }, 1)).toBe(30_000)
  expect(retryDelay(busy, 40, { maxRetries: 50, baseDelayMs: 500, maxDelayMs: 900 })).toBeLessThanOrEqual(900)
})

test.each([
  ['a lasting failure', { ...busy, retryable: false }, 1],
  ['a sixth retry', busy, 6],
  ['a wait of an hour', { ...busy, retryAfterMs: 3_600_000 }, 1],
])('gives up on %s', (_, error, attempt) => {
  expect(retryDelay(error, attempt)).toBeUndefined()
})

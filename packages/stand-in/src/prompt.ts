import type { WireRequest } from './wire.ts'

export const countTokens = (characters: number): number => Math.ceil(characters / 4)

/** What the model reads, in order. It is left open at the end, so that a longer history extends it. */
export const promptOf = ({ tools = [], messages }: WireRequest): string =>
  JSON.stringify([tools, messages]).slice(0, -2)

export function commonPrefixLength(a: string, b: string): number {
  let length = 0
  for (let step = 2 ** 20; step >= 1; step /= 2) {
    const limit = Math.min(a.length, b.length) - step
    while (length <= limit && a.slice(length, length + step) === b.slice(length, length + step)) length += step
  }
  return length
}

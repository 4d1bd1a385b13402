// A program's text: making it runnable with each line in its place, and finding a line again in an error.
import { transform } from 'sucrase'
import type { ProgramFailure } from './protocol.ts'

export const PROGRAM_FILE = 'program.ts'

/** Throws a `SyntaxError` that `failureFrom` can place. */
export function toScript(code: string): string {
  const options = { disableESTransforms: true, keepUnusedImports: true }
  return transform(`(async () => { 'use strict'; ${code}\n})`, { ...options, transforms: ['typescript'] }).code
}

/** What is known of something that a program, or its compiler, threw. */
export interface Thrown {
  message: string
  stack?: unknown
  loc?: { line: number } | undefined
  code?: unknown
  tool?: unknown
}

export function failureFrom({ message, stack, loc, code, tool }: Thrown): ProgramFailure {
  const line = loc?.line ?? (Number(String(stack).match(/\bprogram\.ts:(\d+)/)?.[1]) || undefined)
  // The parser's position counts the wrapper's columns.
  const text = loc ? message.replace(/ \(\d+:\d+\)$/, '') : message
  if (typeof code === 'string' && typeof tool === 'string') return { code, tool, message: text, line }
  return { code: 'TOOL_FAILED', message: text, line }
}

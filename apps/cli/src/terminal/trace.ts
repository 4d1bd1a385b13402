import type { Trace } from '@x/tool-service'
import { columns, oneLine, printable } from './format.ts'

/** A call's stages with their timings and notes, and its nested calls beneath it. */
export function formatTrace(
  { name, ms = 0, errorCode, stages, notes, children, stack, causes }: Trace,
  indent = '',
): string {
  const rows = stages.map(({ stage, ms }) => [
    stage,
    `${ms.toFixed(2)} ms`.padStart(10),
    notes
      .filter((note) => note.stage === stage)
      .map(({ text, plugin }) => oneLine(plugin ? `${plugin}: ${text}` : text))
      .join('; '),
  ])
  return [
    `${indent}${oneLine(name)}: ${errorCode ?? 'ok'} in ${ms.toFixed(2)} ms`,
    columns(rows, `${indent}  `),
    ...children.map((child) => formatTrace(child, `${indent}    `)),
    ...(stack ? [printable(stack).replace(/^/gm, `${indent}  `)] : []),
    ...causes.map((cause) => `${indent}  Caused by: ${oneLine(cause)}`),
  ].join('\n')
}

import type { Failure } from '@x/dsh-tools'
import type { Violation } from './protocol.ts'

const KEY = /\.?([\p{L}_$][\p{L}\p{N}_$-]*)|\[(\d+|"(?:[^"\\]|\\.)*")\]/guy

/** Which arguments validation refused. It lists them a line each, as `- items[2].name: what to change`. */
export function violationsOf({ code, stage, message }: Failure): Violation[] | undefined {
  if (code !== 'INVALID_ARGS' || stage !== 'validate') return undefined
  return message
    .split('\n- ')
    .slice(1)
    .flatMap((line) => {
      const keys = [...line.matchAll(KEY)]
      const rest = line.slice(keys.map(([text]) => text).join('').length)
      const path = keys.map(([, name, json]) => name ?? JSON.parse(json as string))
      return rest.startsWith(': ') ? { path, message: rest.slice(2) } : []
    })
}

import { createRequire } from 'node:module'
import { join, parse } from 'node:path'
import type { PatchEntry } from '@x/host'
import { type Flags, UsageError } from './flags.ts'

const PACKAGE = '@x/openapi'

/** The row that `--openapi` stands for. */
export function openApiPatch({ openapi = [], 'api-url': baseURL, 'api-header': headers }: Flags): PatchEntry[] {
  // A key that is meant for one API must not go to another.
  if ((baseURL ?? headers) !== undefined && openapi.length !== 1) {
    throw new UsageError('--api-url and --api-header go with exactly one --openapi. For several APIs, use a patch.')
  }
  if (!openapi.length) return []
  if (![import.meta.url, join(process.cwd(), 'index.js')].some(isInstalledAt)) {
    // It names no install command, since the public registry's package of this name may be a stranger's.
    throw new UsageError(
      `--openapi needs the package ${PACKAGE} beside dsh. See "Optional packages" in docs/config.md.`,
    )
  }
  const apis = new Map<string, object>()
  for (const document of openapi) {
    const stem = nameOf(document)
    let name = stem
    for (let n = 2; apis.has(name); n++) name = `${stem}${n}`
    apis.set(name, { document, baseURL, headers: Object.fromEntries(headers?.map(splitHeader) ?? []) })
  }
  return [{ insert: [{ id: 'openapi-flag', name: PACKAGE, config: { apis: Object.fromEntries(apis) } }] }]
}

function isInstalledAt(from: string): boolean {
  try {
    return !!createRequire(from).resolve(`${PACKAGE}/package.json`)
  } catch {
    return false
  }
}

/** `shop` for `./shop.v2.yaml`, and `api` where the file's name says nothing. */
function nameOf(document: string): string {
  const { name } = parse(document.replace(/^https?:\/\/[^/]*([^?#]*).*/i, '$1'))
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? []
  return words.find((word) => !/^(openapi|swagger|api|docs?|spec\d*|v?\d+)$/i.test(word)) ?? 'api'
}

function splitHeader(header: string): [string, string] {
  const [, name, value = ''] = /^([^:]+):(.*)$/s.exec(header) ?? []
  if (!name) throw new UsageError('--api-header takes a name, a colon and a value, such as "X-Api-Key: 123".')
  return [name.trim(), value.trim()]
}

import type { Json, JsonObject } from '@x/dsh-tools'
import type { Parameter } from '../document/types.ts'
import type { Body } from './body.ts'
import type { Addition } from './credentials.ts'
import type { Request } from './http.ts'
import { chooseMedia } from './media.ts'
import { expand, joinPairs, type Pair, pairsOf, percentEncode, refuse, verbatim } from './styles.ts'

export interface Endpoint {
  method: string
  base: URL
  path: string
  /** By the name of the argument. */
  parameters: Map<string, Parameter>
  accept: string | undefined
}

export function buildRequest(
  endpoint: Endpoint,
  args: JsonObject,
  additions: Addition[],
  body: Body | undefined,
): Request {
  const headers = new Map(endpoint.accept ? [['accept', endpoint.accept]] : [])
  const segments = new Map<string, string>()
  const pairs: Record<string, Pair[]> = { query: [], cookie: [] }

  for (const [argument, parameter] of endpoint.parameters) {
    const { name } = parameter
    const given = Object.hasOwn(args, argument) ? (args[argument] as Json) : null
    if (given === null && parameter.in !== 'path') continue
    const value = chooseMedia(parameter.content)?.kind === 'json' ? JSON.stringify(given) : given
    if (parameter.in === 'path') segments.set(name, pathText(argument, expand(name, value, parameter, percentEncode)))
    else if (parameter.in === 'header')
      headers.set(name.toLowerCase(), headerText(argument, expand(name, value, parameter, verbatim)))
    else pairs[parameter.in] = pairs[parameter.in]?.concat(pairsOf(name, value, parameter)) ?? []
  }
  // The config comes last, so that no argument can stand in for it.
  for (const { in: place, name, value } of additions) {
    if (value === undefined) headers.delete(name.toLowerCase())
    else if (place === 'header') headers.set(name.toLowerCase(), value)
    else {
      const pair: Pair = place === 'cookie' ? [name, value] : [percentEncode(name), percentEncode(value)]
      pairs[place] = [...(pairs[place] ?? []).filter(([key]) => key !== pair[0]), pair]
    }
  }
  const cookies = [headers.get('cookie'), joinPairs(pairs.cookie as Pair[], '; ')].filter(Boolean).join('; ')
  if (cookies) headers.set('cookie', cookies)
  if (body) headers.set('content-type', body.type)
  const url = urlOf(endpoint, segments, pairs.query as Pair[])
  return { method: endpoint.method, url, headers: Object.fromEntries(headers), body: body?.bytes }
}

/** Only the path and the query of the base are set, so nothing can reach its host. */
function urlOf({ base, path }: Endpoint, segments: Map<string, string>, query: Pair[]): URL {
  // Some documents tell operations apart by a fixed query, or by a fragment.
  const [template = '', fixed] = path.replace(/#.*/, '').split('?')
  const fill = (text: string): string => text.replace(/\{([^{}]+)\}/g, (_, name: string) => segments.get(name) ?? '')
  const filled = fill(template)
  if (hasDotSegment(filled)) refuse('The path', `${filled} would lead elsewhere`)
  const url = new URL(base)
  url.pathname = `${base.pathname.replace(/\/$/, '')}/${filled.replace(/^\//, '')}`
  const own = [base.search.slice(1), fixed && fill(fixed)].filter(Boolean).join('&')
  // Servers take the last of two values, so `?action=list&action=delete` would be another operation.
  const taken = new URLSearchParams(own)
  const free = query.filter(([key]) => !taken.has(decodeURIComponent(key)))
  url.search = [own, joinPairs(free)].filter(Boolean).join('&')
  return url
}

/** Also between encoded slashes, since some servers decode a path before they resolve it. */
const hasDotSegment = (path: string): boolean => /(^|\/|%2F|%5C)\.\.?($|\/|%2F|%5C|%3B|;)/.test(path)

function pathText(argument: string, text: string): string {
  return text && !hasDotSegment(text) ? text : refuse(argument, 'a part of the path cannot be empty, "." or ".."')
}

function headerText(argument: string, text: string): string {
  return /^[\t -~]*$/.test(text) ? text : refuse(argument, 'a header takes one line of ASCII text')
}

import { nearest, type User } from '@x/dsh-tools'
import { asText, headersFor } from '@x/tool-service/internal'
import type { ApiConfig, Credentials } from '../config.ts'
import type { Document } from '../document/load.ts'
import type { Parameter, Security, SecurityScheme } from '../document/types.ts'
import type { Secret } from '../secrets.ts'

/** Headers that HTTP or the request's own shape decides, or that would change what the request is. */
const RESERVED_HEADER =
  /^(accept(-encoding)?|authorization|connection|content-(encoding|length|type)|cookie|expect|host|proxy-.*|te|trailer|transfer-encoding|upgrade|x-(http-)?method(-override)?|x-forwarded-host|x-(original|rewrite)-url)$/i
/** HTTP gives these a meaning that is no credential. */
const PLAIN_HEADER = /^(accept(-.*)?|cache-control|content-type|host|origin|referer|user-agent)$/i

/** A value that the config adds to a request. */
export interface Addition {
  in: string
  name: string
  /** A header that the config names and has no value for is left out, whatever an argument says. */
  value: string | undefined
}

export interface Authorization {
  additions: Addition[]
  /** What must not come back in a result. */
  secrets: Secret[]
}

/** One API's configured headers and credentials. */
export class Authorizer {
  private readonly schemes: Map<string, SecurityScheme>
  private readonly filled: Set<string>
  private readonly query: Secret[]

  constructor(
    { root, references }: Document,
    private readonly config: ApiConfig,
  ) {
    const declared = references.follow(references.follow(root.components)?.securitySchemes ?? root.securityDefinitions)
    this.schemes = new Map(Object.entries(declared ?? {}).map(([name, scheme]) => [name, references.follow(scheme)]))
    const { headers, credentials } = config
    this.query = config.baseURL ? [...new URL(config.baseURL).searchParams] : []
    const fixed = [
      ...Object.keys(typeof headers === 'function' ? {} : (headers ?? {})).map((name) => ({ in: 'header', name })),
      ...this.query.map(([name]) => ({ in: 'query', name })),
    ]
    this.filled = new Set([...this.schemes.values(), ...fixed].map(keyOf))
    if (typeof credentials !== 'function') this.additionsFor(credentials, undefined)
  }

  /** Whether a parameter is the config's to fill, and so is no argument. */
  owns(parameter: Pick<Parameter, 'in' | 'name'>): boolean {
    return this.filled.has(keyOf(parameter)) || (parameter.in === 'header' && RESERVED_HEADER.test(parameter.name))
  }

  async authorize(security: Security | undefined, user: User | undefined): Promise<Authorization> {
    const { credentials, headers, notSecret = [] } = this.config
    const given = typeof credentials === 'function' ? await credentials(user) : credentials
    const named = (typeof headers === 'function' ? await headers(user) : headers) ?? {}
    const values = await headersFor({ headers: named }, user)
    // A name cannot tell a key from a setting, so each is a secret until the config says otherwise.
    const isPlain = (name: string): boolean =>
      PLAIN_HEADER.test(name) || notSecret.some((each) => each.toLowerCase() === name.toLowerCase())
    return {
      additions: [
        ...Object.keys(named).map((name) => ({ in: 'header', name, value: values[name]?.trim() })),
        ...this.additionsFor(given, security),
      ],
      secrets: [
        ...[...Object.entries(values), ...this.query].filter(([name]) => !isPlain(name)),
        ...this.additionsFor(given, undefined).map(({ name, value = '' }): Secret => [name, value]),
        ...Object.entries(asText(given)),
      ],
    }
  }

  /** Meets the first requirement that can be met. A document that states none gets every credential. */
  private additionsFor(given: Credentials | undefined, security: Security | undefined): Addition[] {
    const values = asText(given)
    const options = security?.map((requirement) => Object.keys(requirement ?? {})) ?? [Object.keys(values)]
    const chosen = options.find((names) => names.length && names.every((name) => Object.hasOwn(values, name))) ?? []
    return chosen.map((name) => {
      const addition = additionOf(this.schemeNamed(name), values[name] as string)
      if (addition && (addition.in !== 'header' || /^[ -~]*$/.test(addition.value ?? ''))) return addition
      const problem = addition ? 'has a character that HTTP does not allow' : 'is of a kind that is not supported'
      throw new Error(`the credential "${name}" ${problem}.`)
    })
  }

  private schemeNamed(name: string): SecurityScheme {
    const scheme = this.schemes.get(name)
    if (scheme) return scheme
    const known = [...this.schemes.keys()]
    const meant = nearest(name, known)
    const advice = known.length ? `It has: ${known.join(', ')}.` : 'It has none, so use "headers".'
    throw new Error(`the document has no security scheme "${name}". ${meant ? `Did you mean "${meant}"?` : advice}`)
  }
}

const keyOf = ({ in: place, name }: Partial<Pick<Parameter, 'in' | 'name'>>): string =>
  `${place} ${place === 'header' ? String(name).toLowerCase() : name}`

function additionOf(
  { type, scheme = type, in: place = 'header', name }: SecurityScheme,
  given: string,
): Addition | undefined {
  // A key that is read from a file usually ends in a line break.
  const value = given.replace(/[\r\n]+$/, '')
  if (type === 'apiKey' && name) return { in: place, name, value }
  const authorization = (value: string): Addition => ({ in: 'header', name: 'authorization', value })
  if (/^basic$/i.test(scheme)) {
    return authorization(`Basic ${Buffer.from(value.includes(':') ? value : `${value}:`).toString('base64')}`)
  }
  if (!/^(bearer|oauth2|openIdConnect)$/i.test(scheme)) return undefined
  return authorization(`Bearer ${value.replace(/^bearer /i, '')}`)
}

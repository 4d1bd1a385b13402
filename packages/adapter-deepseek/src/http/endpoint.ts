import { unescape as percentDecode } from 'node:querystring'
import { DEFAULT_BASE_URL } from '../config.ts'
import { ModelError } from '../failure.ts'

const SETUP_ADVICE =
  'No model is configured. Set DEEPSEEK_API_KEY to use DeepSeek, or DEEPSEEK_BASE_URL to use a local server, or fill in the form in `dsh web`.'

export interface SetupProblem {
  code: 'BAD_URL' | 'BAD_KEY' | 'NO_KEY'
  message: string
}

/** A server's address with its key. All text that could quote either passes through `redact`. */
export class Endpoint {
  /** One spelling for each address, so that two can be compared. */
  readonly baseURL: string
  readonly isOfficial: boolean = false
  /** Why requests cannot be made, if they cannot. */
  readonly problem: SetupProblem | undefined
  // Truly private, so that logging an adapter does not print the key.
  readonly #apiKey: string | undefined
  readonly #url: URL | undefined

  constructor(baseURL = DEFAULT_BASE_URL, apiKey?: string) {
    const url = URL.canParse(baseURL) ? new URL(baseURL) : undefined
    this.#apiKey = apiKey
    if (!url || !/^https?:$/.test(url.protocol)) {
      this.baseURL = ''
      this.problem = {
        code: 'BAD_URL',
        message: 'The base URL must be an http:// or https:// address, such as http://localhost:11434/v1.',
      }
      return
    }
    url.hash = ''
    url.pathname = url.pathname.replace(/(\/chat\/completions)?\/*$/, '')
    this.#url = url
    this.baseURL = this.redact(url.origin + url.pathname.replace(/\/$/, ''))
    this.isOfficial = url.hostname === new URL(DEFAULT_BASE_URL).hostname
    if (this.isOfficial && !apiKey) this.problem = { code: 'NO_KEY', message: SETUP_ADVICE }
    else if (apiKey && /[^!-~]/.test(apiKey)) {
      this.problem = {
        code: 'BAD_KEY',
        message: 'The API key holds a space or a character that is not ASCII. Copy it again.',
      }
    }
  }

  /** The whole address, with any password or query. */
  get href(): string {
    return this.#url?.href.replace(/\/$/, '') ?? ''
  }

  get host(): string {
    return this.#url?.hostname ?? ''
  }

  get hasKey(): boolean {
    return Boolean(this.#apiKey)
  }

  /** Whether the address is a host alone, to which most servers need /v1 added. */
  get isBare(): boolean {
    return !this.isOfficial && this.#url?.pathname === '/'
  }

  get headers(): Record<string, string> {
    const login = this.#url && loginOf(this.#url)
    if (this.#apiKey) return { authorization: `Bearer ${this.#apiKey}` }
    return login ? { authorization: `Basic ${login}` } : {}
  }

  /** DeepSeek serves strict mode under `/beta` only. */
  urlOf(route: string, strict = false): URL {
    if (this.problem) throw new ModelError('NOT_CONFIGURED', this.problem.message)
    const url = Object.assign(new URL(this.href), { username: '', password: '' })
    url.pathname = `${strict && this.isOfficial ? '/beta' : url.pathname.replace(/\/$/, '')}/${route}`
    return url
  }

  redact(text: string): string {
    const secrets = [this.#apiKey ?? '', ...(this.#url ? secretsIn(this.#url) : [])].filter(Boolean)
    const spellings = (secret: string): string[] => [
      secret,
      encodeURIComponent(secret.toWellFormed()),
      secret.replaceAll('/', '\\/'),
    ]
    return secrets.flatMap(spellings).reduce(hide, text)
  }
}

const loginOf = ({ username, password }: URL): string =>
  username || password ? Buffer.from(percentDecode(`${username}:${password}`)).toString('base64') : ''

/** Gateways take a key as a login, in the query, or as a long part of the path. */
function secretsIn(url: URL): string[] {
  const { username, password, searchParams, pathname } = url
  const tokens = pathname.split('/').filter((part) => part.length >= 20 && /\d/.test(part))
  return [loginOf(url), percentDecode(password || username), ...searchParams.values(), ...tokens]
}

/** A short placeholder key, such as "x", is hidden only where it stands as a word of its own. */
function hide(text: string, secret: string): string {
  if (secret.length >= 8) return text.replaceAll(secret, '***')
  return text.replace(new RegExp(`(?<![\\w./-])${secret.replace(/\W/g, '\\$&')}(?![\\w/-])`, 'g'), '***')
}

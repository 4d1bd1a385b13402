import { rmSync } from 'node:fs'
import { dataPath, readStored, writeStored } from '@x/storage'
import { DeepSeekAdapter } from './adapter.ts'
import {
  type Connection,
  DEFAULT_BASE_URL,
  type DeepSeekConfig,
  environmentConnection,
  tidyConnection,
} from './config.ts'
import { Endpoint } from './http/endpoint.ts'
import { type ConnectionTest, probe } from './probe.ts'

/** An absent `baseURL` means the one in use, and a blank one DeepSeek's. A blank key or model keeps what that URL has. */
export type SettingsInput = Connection

export interface SettingsView {
  ready: boolean
  /** Without any password or query. */
  baseURL: string
  /** Empty until a server that has no key and no model named has been asked for its own. */
  model: string
  hasKey: boolean
  source: 'config' | 'environment' | 'saved' | 'none'
  advice?: string
}

/** `ctx.modelSettings` */
export interface ModelSettings {
  view(): SettingsView
  /** Takes effect at once. Throws if it cannot be stored, or with the `code` `BAD_URL`, `BAD_KEY` or `NO_KEY`. */
  save(input: SettingsInput): void
  /** Removes every saved URL, key and model, and goes back to config and the environment. */
  forget(): void
  test(input?: SettingsInput): Promise<ConnectionTest>
}

interface Stored {
  baseURL?: string
  /** A key lives under the URL that it was saved for, and is looked up by no other. */
  servers?: Record<string, Omit<Connection, 'baseURL'>>
}

type Resolved = Connection & { baseURL: string; source: SettingsView['source'] }

const VERSION = 1
const canonical = (baseURL: string): string => new Endpoint(baseURL).href

/** Decides which server, key and model are in use: config first, then the environment, then what was saved. */
export class ConnectionSettings {
  adapter!: DeepSeekAdapter
  /** Why the stored settings could not be read. */
  private damage: string | undefined
  #current!: Resolved
  #stored: Stored = {}
  readonly #config: DeepSeekConfig
  /** From config and the environment. */
  readonly #given: Resolved
  readonly #givenURL: boolean
  private readonly file = dataPath('settings.json')
  private readonly warn: (message: string) => void

  constructor(config: DeepSeekConfig, warn: (message: string) => void) {
    const configured = tidyConnection(config)
    const environment = environmentConnection()
    const baseURL = configured.baseURL ?? environment.baseURL
    const apiKey = configured.apiKey ?? environment.apiKey
    const source = configured.baseURL || configured.apiKey ? 'config' : baseURL || apiKey ? 'environment' : 'none'
    this.#given = { baseURL: baseURL ?? DEFAULT_BASE_URL, apiKey, model: configured.model ?? environment.model, source }
    this.#givenURL = baseURL !== undefined
    this.#config = config
    this.warn = warn
    try {
      this.#stored = this.read()
    } catch (error) {
      this.damage = (error as Error).message
      warn(this.damage)
    }
    this.use(this.resolve((!this.#givenURL && this.#stored.baseURL) || this.#given.baseURL))
  }

  get advice(): string | undefined {
    const { setupAdvice } = this.adapter
    return setupAdvice && this.damage ? `${this.damage} ${setupAdvice}` : setupAdvice
  }

  view(): SettingsView {
    const { baseURL, apiKey, source } = this.#current
    const { model = '' } = this.adapter.defaults
    const { advice } = this
    const shown = new Endpoint(baseURL, apiKey).baseURL
    return { ready: !advice, baseURL: shown, model, hasKey: Boolean(apiKey), source, ...(advice && { advice }) }
  }

  save(input: SettingsInput): void {
    // Another process may have saved since this one started.
    this.#stored = this.read()
    const next = this.withInput(input)
    const { href: baseURL, problem } = new Endpoint(next.baseURL, next.apiKey)
    if (problem) {
      const { code, message } = problem
      throw Object.assign(new Error(code === 'NO_KEY' ? 'DeepSeek needs an API key.' : message), { code })
    }
    const { servers } = this.#stored
    const { apiKey = servers?.[baseURL]?.apiKey, model = servers?.[baseURL]?.model } = tidyConnection(input)
    const stored = { baseURL, servers: { ...servers, [baseURL]: { apiKey, model } } }
    writeStored(this.file, VERSION, stored)
    this.#stored = stored
    this.damage = undefined
    this.use({ ...next, source: 'saved' })
  }

  forget(): void {
    rmSync(this.file, { force: true })
    this.#stored = {}
    this.damage = undefined
    this.use(this.#given)
  }

  test(input: SettingsInput = {}): Promise<ConnectionTest> {
    return probe({ ...this.#config, ...this.withInput(input) })
  }

  private withInput(input: SettingsInput): Resolved {
    const current = this.#current
    const { baseURL = input.baseURL === undefined ? current.baseURL : DEFAULT_BASE_URL, ...typed } =
      tidyConnection(input)
    // A form sends back the address that `view` showed, which lacks the secret parts.
    const unchanged = baseURL === this.view().baseURL || canonical(baseURL) === canonical(current.baseURL)
    const known = unchanged ? current : this.resolve(baseURL)
    return { ...known, apiKey: typed.apiKey ?? known.apiKey, model: typed.model ?? known.model }
  }

  private resolve(baseURL: string): Resolved {
    const given = this.#given
    const saved = this.#stored.servers?.[canonical(baseURL)]
    const model = given.model ?? saved?.model
    if (canonical(baseURL) !== canonical(given.baseURL))
      return { baseURL, apiKey: saved?.apiKey, model, source: 'saved' }
    const source = given.source === 'none' && saved ? 'saved' : given.source
    return { baseURL, apiKey: given.apiKey ?? saved?.apiKey, model, source }
  }

  private use(connection: Resolved): void {
    this.#current = connection
    this.adapter = new DeepSeekAdapter({ ...this.#config, ...connection }, this.warn)
  }

  private read(): Stored {
    const stored = readStored<Stored>(this.file, VERSION) ?? {}
    const fields = [
      stored.baseURL,
      ...Object.values(stored.servers ?? {}).flatMap((server) => [server?.apiKey, server?.model]),
    ]
    if (fields.every((field) => field === undefined || typeof field === 'string')) return stored
    throw new Error(`${this.file} holds a setting that is not text. Mend it or delete it.`)
  }
}

import { urlProblem } from '@x/tool-service/internal'
import type { ApiConfig } from '../config.ts'
import type { Server } from '../document/types.ts'

/** The URL that an operation's path is added to. `source` is where the document was downloaded from. */
export function baseOf(servers: Server[] | undefined, { baseURL, variables }: ApiConfig, source: URL | undefined): URL {
  if (baseURL) return new URL(baseURL)
  const [server = { url: '/' }] = servers ?? []
  const text = String(server.url).replace(/\{([^{}]+)\}/g, (_, name: string) => {
    const value = variables?.[name] ?? server.variables?.[name]?.default
    if (value === undefined) throw new Error(`the server's URL needs a value for {${name}} in "variables".`)
    return String(value)
  })
  const url = URL.canParse(text, source?.href) ? new URL(text, source) : undefined
  if (!url || urlProblem('', url.href)) throw new Error(`the document names no server that can be called. ${ADVICE}`)
  // Whoever serves the document could otherwise send our requests, and their credentials, anywhere at any time.
  if (source && url.origin !== source.origin) {
    throw new Error(`the document names the server ${url.href}, which is not where it came from. ${ADVICE}`)
  }
  return url
}

const ADVICE = 'Give the address in "baseURL", or with --api-url.'

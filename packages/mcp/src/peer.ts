import { createRequire } from 'node:module'

const { version } = createRequire(import.meta.url)('@x/mcp/package.json') as { version: string }

/** How we introduce ourselves to a peer. */
export const IDENTITY = { name: 'dsh', version }

/** The SDK gives each request a timer. This is the longest there is, for requests with a deadline of their own. */
export const NO_TIMEOUT = 2 ** 31 - 1

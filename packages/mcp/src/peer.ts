// Built in, since an app's bundle has no manifest to read.
import manifest from '../package.json' with { type: 'json' }

/** How we introduce ourselves to a peer. */
export const IDENTITY = { name: 'dsh', version: manifest.version }

/** The SDK gives each request a timer. This is the longest there is, for requests with a deadline of their own. */
export const NO_TIMEOUT = 2 ** 31 - 1

import { type ClientOptions, ProtocolError, SdkHttpError } from '@modelcontextprotocol/client'
import type { ServerConfig } from './config.ts'
import { refusalOf } from './refusal.ts'

export interface Handshake {
  versionNegotiation: ClientOptions['versionNegotiation']
  isSse?: boolean
}

/** Some older servers never answer a method that they do not know. */
const PROBE_MS = { stdio: 2000, http: 10_000 }

const PATIENT_PROBE: Handshake = { versionNegotiation: { mode: 'auto' } }
const INITIALIZE: Handshake = { versionNegotiation: { mode: 'legacy' } }
const SSE: Handshake = { ...INITIALIZE, isSse: true }

/**
 * Finds the way that a server speaks, newest first, as revision 2026-07-28 asks. Each attempt starts afresh, since an
 * older server may exit or fail on the probe.
 */
export async function negotiate(
  { type, url }: ServerConfig,
  attempt: (way: Handshake) => Promise<void>,
): Promise<void> {
  if (type === 'sse') return attempt(SSE)
  try {
    return await attempt({
      versionNegotiation: { mode: 'auto', probe: { timeoutMs: PROBE_MS[url ? 'http' : 'stdio'] } },
    })
  } catch (error) {
    if (refusalOf(error)?.wantsLogin) throw error
  }
  try {
    await attempt(INITIALIZE)
  } catch (error) {
    const status = error instanceof SdkHttpError ? error.status : 0
    // The probe may have been too quick for a server that knows nothing older.
    const ways = [
      ...(error instanceof ProtocolError || status === 400 ? [PATIENT_PROBE] : []),
      ...(!type && [400, 404, 405].includes(status) ? [SSE] : []),
    ]
    let failure = error
    for (const way of ways) {
      try {
        return await attempt(way)
      } catch (later) {
        if (refusalOf(later)) failure = later
      }
    }
    throw failure
  }
}

import { lookup } from 'node:dns/promises'
import type { LookupFunction } from 'node:net'
import { EnvHttpProxyAgent, fetch } from 'undici'
import type { Settings } from '../config.ts'
import { mayFetchFrom } from './addresses.ts'
import { tooLarge } from './limit.ts'

const MAX_REDIRECTS = 5

/** Fetches an image within the limits of size and time, from public addresses only. */
export async function download(address: string, settings: Settings, cancel: AbortSignal): Promise<Uint8Array> {
  const timeout = AbortSignal.timeout(settings.imageTimeoutMs)
  const signal = AbortSignal.any([cancel, timeout])
  try {
    let target: Uint8Array | URL = new URL(address)
    for (let redirects = 0; target instanceof URL; redirects++) {
      if (redirects > MAX_REDIRECTS) throw new Error(`it redirects more than ${MAX_REDIRECTS} times`)
      target = await fetchOnce(target, settings, signal)
    }
    return target
  } catch (error) {
    if (timeout.aborted)
      throw new Error(`it did not arrive within ${settings.imageTimeoutMs / 1000} s (imageTimeoutMs)`)
    throw (error as Error).cause ?? error
  }
}

async function fetchOnce(url: URL, settings: Settings, signal: AbortSignal): Promise<Uint8Array | URL> {
  if (!/^https?:$/.test(url.protocol)) throw new Error(`it redirects to a ${url.protocol} address`)
  const host = url.hostname.replace(/^\[|\]$/g, '')
  const addresses = await lookup(host, { all: true })
  const refused = addresses.find(({ address }) => !mayFetchFrom(host, address, settings.allowPrivateAddresses))
  if (refused) throw new Error(`${refused.address} is a private address. To use it, list it in allowPrivateAddresses`)

  // The connection goes to the addresses just checked, since a second lookup could give others.
  const checked: LookupFunction = (_, { all }, done) =>
    done(null, all ? addresses : (addresses[0]?.address ?? ''), addresses[0]?.family)
  const dispatcher = new EnvHttpProxyAgent({ connect: { lookup: checked } })
  try {
    const headers = {
      accept: 'image/png,image/jpeg,image/gif,image/*;q=0.8',
      'user-agent': 'Mozilla/5.0 (compatible; dsh)',
    }
    const response = await fetch(url, { dispatcher, headers, redirect: 'manual', signal })
    const location = response.headers.get('location')
    if (location && response.status >= 300 && response.status < 400) return new URL(location, url)
    if (!response.ok) throw new Error(`the server answered ${response.status}`)
    if (Number(response.headers.get('content-length')) > settings.maxImageBytes) throw tooLarge(settings)
    const chunks: Uint8Array[] = []
    let size = 0
    for await (const chunk of response.body ?? []) {
      size += chunk.length
      if (size > settings.maxImageBytes) throw tooLarge(settings)
      chunks.push(chunk)
    }
    return Buffer.concat(chunks)
  } finally {
    await dispatcher.destroy()
  }
}

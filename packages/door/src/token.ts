import { createHash, randomBytes, timingSafeEqual } from 'node:crypto'
import { dataPath, readStored, writeStored } from '@x/storage'

const FORMAT_VERSION = 1

/** `DSH_TOKEN`, or a token that is made once and kept, so that cookies and clients outlast a restart. */
export function accessToken(): string {
  const fixed = process.env.DSH_TOKEN?.trim()
  if (fixed) {
    if (/[^ -~]/.test(fixed))
      throw new Error('DSH_TOKEN must be printable ASCII, because it is sent in an HTTP header.')
    return fixed
  }
  const file = dataPath('token.json')
  const stored = readStored<{ token?: unknown }>(file, FORMAT_VERSION)
  if (stored) {
    if (typeof stored.token === 'string' && stored.token) return stored.token
    throw new Error(`${file} holds no token. Delete it to get a new one.`)
  }
  const token = randomBytes(32).toString('base64url')
  writeStored(file, FORMAT_VERSION, { token })
  return token
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest()

/** Compares digests, so that the time taken reveals neither the token nor its length. */
export function tokenMatcher(token: string): (offered: string | undefined) => boolean {
  const expected = digest(token)
  return (offered) => offered !== undefined && timingSafeEqual(digest(offered), expected)
}

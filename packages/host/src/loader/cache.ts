import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { dataPath, writePrivateFile } from '@x/storage'

const SEAL_BYTES = 32

const digest = (text: string, data: Uint8Array = Buffer.alloc(0)): Buffer =>
  createHash('sha256').update(text).update(data).digest()

/** One kind of work on a file, kept between runs. It is sealed with all that it was made from, and with itself. */
export class CacheEntry {
  private readonly path: string
  private readonly origin: string

  constructor(file: string, kind: string, settings: unknown, source: string) {
    this.path = dataPath('cache', `${basename(file).slice(0, 40)}-${digest(file).toString('hex', 0, 12)}.${kind}`)
    this.origin = JSON.stringify(settings) + source
  }

  /** Nothing if it is absent, unreadable, stale or damaged. */
  read(): Buffer | undefined {
    try {
      const bytes = readFileSync(this.path)
      const data = bytes.subarray(SEAL_BYTES)
      return digest(this.origin, data).equals(bytes.subarray(0, SEAL_BYTES)) ? data : undefined
    } catch {
      return undefined
    }
  }

  write(data: Uint8Array): void {
    try {
      writePrivateFile(this.path, Buffer.concat([digest(this.origin, data), data]))
    } catch {
      // A data folder that is full or read-only only costs time.
    }
  }
}

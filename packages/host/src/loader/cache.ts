// Work that is kept between runs. An entry opens with all that it was made from, so a stale one cannot pass for current.
import { existsSync, readFileSync } from 'node:fs'
import { dataPath, writePrivateFile } from '@x/storage'

export class CacheEntry {
  private readonly file: string
  private readonly heading: Buffer

  constructor(name: string, settings: unknown, source: string) {
    this.file = dataPath('cache', name)
    this.heading = Buffer.from(`${JSON.stringify([settings, source.length])}\n${source}\n`)
  }

  read(): Buffer | undefined {
    const { file, heading } = this
    try {
      const bytes = existsSync(file) ? readFileSync(file) : undefined
      return bytes?.subarray(0, heading.length).equals(heading) ? bytes.subarray(heading.length) : undefined
    } catch {
      // Another user's run may have left it.
      return undefined
    }
  }

  write(data: Uint8Array): void {
    try {
      writePrivateFile(this.file, Buffer.concat([this.heading, data]))
    } catch {
      // A data folder that is full or read-only only costs time.
    }
  }
}

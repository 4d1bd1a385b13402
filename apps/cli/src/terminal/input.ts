import { UsageError } from '../flags.ts'

/** Far above any limit on arguments, so that an endless pipe is refused before it fills memory. */
const MAX_BYTES = 256 * 2 ** 20

export async function readStdin(): Promise<string> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of process.stdin) {
    size += chunk.length
    if (size > MAX_BYTES) throw new UsageError(`The input is larger than the limit of ${MAX_BYTES / 2 ** 20} MB.`)
    chunks.push(chunk)
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks))
  } catch {
    throw new UsageError('The input is not UTF-8. Save it again with that encoding.')
  }
}

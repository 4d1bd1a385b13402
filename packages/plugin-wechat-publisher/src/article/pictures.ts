import { createHash } from 'node:crypto'
import { messageOf, type ToolContext, ToolError } from '@x/dsh-tools'
import type { Target } from '../images/convert.ts'
import { type ImageSources, nameOf } from '../images/sources.ts'
import type { Image } from '../provider.ts'
import { eachLimited } from '../waiting.ts'

export interface Picture {
  /** Of the bytes before conversion. */
  hash: string
  image: Image
}

export async function toPicture(bytes: Uint8Array, target?: Target): Promise<Picture> {
  const { convert } = await import('../images/convert.ts')
  return { hash: createHash('sha256').update(bytes).digest('hex'), image: await convert(bytes, target) }
}

export interface Pictures {
  found: Map<string, Picture>
  problems: string[]
  /** Whether the fence refused one of them. */
  denied: boolean
}

/** Reads and converts every image, so that one run reports all the bad ones. */
export async function loadPictures(
  wanted: string[],
  sources: ImageSources,
  call: ToolContext,
  target?: Target,
): Promise<Pictures> {
  const found = new Map<string, Picture>()
  const failures = new Map<string, unknown>()
  await eachLimited(wanted, 4, async (source) => {
    try {
      found.set(source, await toPicture(await sources.read(source), target))
    } catch (error) {
      call.signal.throwIfAborted()
      failures.set(source, error)
    }
  })
  const describe = (source: string): string =>
    `The image ${nameOf(source)} cannot be used: ${messageOf(failures.get(source)).split('\n')[0]?.replace(/\.$/, '')}.`
  return {
    found,
    problems: wanted.filter((source) => failures.has(source)).map(describe),
    denied: [...failures.values()].some((error) => error instanceof ToolError && error.code === 'DENIED'),
  }
}

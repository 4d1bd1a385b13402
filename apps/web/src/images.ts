import type { ImageBlock } from '@x/dsh-tools'

/** Of one message's images together. As base64 they must fit a request's body. */
export const MAX_IMAGE_BYTES = 12 * 2 ** 20

/** How each kind that models read begins, in base64. A file's name is no guide: many a ".png" is a JPEG. */
const STARTS = {
  'image/png': /^iVBORw0KGg/,
  'image/jpeg': /^\/9j\//,
  'image/gif': /^R0lGOD/,
  'image/webp': /^UklGR.{7}RUJQ/,
}

export const IMAGE_TYPES = Object.keys(STARTS)

/** Nothing for what is not one of `IMAGE_TYPES`. */
export function imageBlock(data: string): ImageBlock | undefined {
  const [mediaType] = Object.entries(STARTS).find(([, start]) => start.test(data)) ?? []
  return mediaType ? { type: 'image', mediaType, data } : undefined
}

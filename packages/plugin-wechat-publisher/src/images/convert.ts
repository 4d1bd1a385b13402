import sharp, { type Sharp } from 'sharp'
import type { Image } from '../provider.ts'

export const BODY_BYTES = 1_000_000
const ANIMATION_BYTES = 10_000_000
const MAX_PIXELS = 200_000_000
/** Wider than any phone shows. */
const WIDE_ENOUGH = 1920
const FORMATS = 'PNG, JPEG, GIF, WebP, AVIF, TIFF, BMP or SVG'

export interface Target {
  maxBytes?: number
  maxWidth?: number
  /** Keep only the first frame of an animation. */
  still?: boolean
  /** Encode a still picture as JPEG, even one that would do as it is. */
  asJpeg?: boolean
}

/** A picture as WeChat takes it, whatever its name claims: upright, small enough, and without camera data. */
export async function convert(source: Uint8Array, target: Target = {}): Promise<Image> {
  const bytes = Buffer.from(source.buffer, source.byteOffset, source.length)
  const open = await opener(bytes)
  const info = await open()
    .metadata()
    .catch((error: Error) => {
      throw /pixel limit/.test(error.message) ? tooManyPixels() : new Error(`it is not a ${FORMATS} image`)
    })
  if (info.compression === 'hevc') throw new Error('HEIC cannot be read. Export the photo as JPEG')
  const animated = !target.still && (info.pages ?? 1) > 1 && /gif|webp/.test(info.format)
  const { maxBytes = animated ? ANIMATION_BYTES : BODY_BYTES, maxWidth = Infinity } = target
  const { format, width, height } = info

  const isAccepted = animated ? format === 'gif' : format === 'png' || (format === 'jpeg' && info.space !== 'cmyk')
  if (
    isAccepted &&
    !target.asJpeg &&
    bytes.length < maxBytes &&
    width <= maxWidth &&
    !(info.exif || info.xmp || info.iptc)
  ) {
    // A header says nothing of a file that was cut short.
    await open().resize(8, 8, { fit: 'fill' }).raw().toBuffer()
    return { bytes, format: format as Image['format'], width, height }
  }

  // A drawing is rendered at three times its size, as a phone's screen would.
  const shownWidth = format === 'svg' ? width : undefined
  let size = Math.min(info.autoOrient.width * (shownWidth ? 3 : 1), maxWidth, WIDE_ENOUGH)
  const encode = async (as: Image['format'], finish: (image: Sharp) => Sharp): Promise<Image> => {
    const { data, info: made } = await finish(open(animated).autoOrient().resize(size)).toBuffer({
      resolveWithObject: true,
    })
    return { bytes: data, format: as, width: made.width, height: made.pageHeight ?? made.height, shownWidth }
  }
  if (!animated && !target.asJpeg && format !== 'jpeg') {
    const lossless = await encode('png', (image) => image.png())
    if (lossless.bytes.length < maxBytes) return lossless
  }
  for (;;) {
    const made = animated
      ? await encode('gif', (image) => image.gif({ effort: 1 }))
      : await encode('jpeg', (image) => image.flatten({ background: '#fff' }).jpeg({ quality: 85 }))
    if (made.bytes.length < maxBytes) return made
    if (size < 64) throw new Error(`it cannot be made smaller than ${maxBytes} bytes`)
    size = Math.floor(size * Math.min(0.9, Math.sqrt(maxBytes / made.bytes.length)))
  }
}

const tooManyPixels = (): Error => new Error(`it has more than ${MAX_PIXELS / 1e6} million pixels`)

async function opener(bytes: Buffer): Promise<(animated?: boolean) => Sharp> {
  if (bytes.length < 26) throw new Error(`it is not a ${FORMATS} image`)
  if (bytes.toString('latin1', 0, 2) !== 'BM')
    return (animated) => sharp(bytes, { animated, failOn: 'error', limitInputPixels: MAX_PIXELS })
  if (Math.abs(bytes.readInt32LE(18) * bytes.readInt32LE(22)) > MAX_PIXELS) throw tooManyPixels()
  const { data, width, height } = (await import('bmp-ts')).decode(bytes, { toRGBA: true })
  // A bitmap's fourth byte is mostly padding, which would read as fully transparent.
  const raw = await sharp(data, { raw: { width, height, channels: 4 } })
    .removeAlpha()
    .raw()
    .toBuffer()
  return () => sharp(raw, { raw: { width, height, channels: 3 } })
}

/** A cover for an article with no picture. It has no text, since WeChat prints the title beside it. */
export const plainCover = ([from, to]: [string, string]): Buffer =>
  Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="300" height="128">
<linearGradient id="a" y2="1"><stop stop-color="${from}"/><stop offset="1" stop-color="${to}"/></linearGradient>
<rect width="300" height="128" fill="url(#a)"/>
<g fill="#fff" opacity=".07"><circle cx="250" cy="120" r="95"/></g><g fill="#fff" opacity=".07"><circle cx="170" cy="10" r="55"/></g></svg>`)

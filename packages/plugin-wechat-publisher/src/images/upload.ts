import type { Image } from '../provider.ts'

export type Crop = { x1: number; y1: number; x2: number; y2: number }

/** The centred 2.35:1 and 1:1 crops that WeChat wants of a cover, as fractions of its size. */
export function coverCrops({ width, height }: Image): [wide: Crop, square: Crop] {
  const margin = (share: number): number => Math.max(0, (1 - share) / 2)
  const rounded = (fraction: number): number => Number(fraction.toFixed(6))
  const crop = (ratio: number): Crop => {
    const [x, y] = [margin((height * ratio) / width), margin(width / ratio / height)]
    return { x1: rounded(x), y1: rounded(y), x2: rounded(1 - x), y2: rounded(1 - y) }
  }
  return [crop(2.35), crop(1)]
}

/** WeChat refuses an upload whose name is not ASCII, or whose extension does not match its bytes. */
export const fileOf = ({ format }: Image): { name: string; type: string } => ({
  name: `image.${format === 'jpeg' ? 'jpg' : format}`,
  type: `image/${format}`,
})

import { resolve } from 'node:path'
import { messageOf, type ToolContext, ToolError } from '@x/dsh-tools'
import type { Article } from '../article/article.ts'
import { loadPictures, type Picture, toPicture } from '../article/pictures.ts'
import { convert, plainCover } from '../images/convert.ts'
import { nameOf } from '../images/sources.ts'
import type { Image } from '../provider.ts'
import type { PlacedImage } from '../render/render.ts'
import { THEMES } from '../render/themes.ts'
import { eachLimited } from '../waiting.ts'
import { type Delivery, refusalOf } from './delivery.ts'

export interface Assets {
  pictures: Map<string, Picture>
  cover: Picture
}

/** Makes every image ready, and refuses the article with all of its problems if it has any. */
export async function prepareAssets(
  article: Article,
  coverImage: string | undefined,
  call: ToolContext,
): Promise<Assets> {
  const { images } = article.body
  // An argument's path starts from the working folder, and one in the file from the file's folder.
  const given =
    coverImage && (/^(https?:|file:|data:|~)/i.test(coverImage) ? coverImage : resolve(call.cwd, coverImage))
  const chosen = given || article.cover
  const { found, problems, denied } = await loadPictures(
    [...new Set(chosen ? [...images, chosen] : images)],
    article.sources,
    call,
  )
  problems.unshift(...article.problems)
  if (problems.length)
    throw new ToolError(denied ? 'DENIED' : 'INVALID_ARTICLE', ['Nothing was sent to WeChat.', ...problems].join('\n'))

  const pictures = new Map(images.map((source) => [source, found.get(source) as Picture]))
  // A badge or an icon makes no cover.
  const cover = chosen
    ? found.get(chosen)
    : [...pictures.values()].find(({ image }) => Math.min(image.width, image.height) > 64)
  if (!cover) return { pictures, cover: await toPicture(plainCover(THEMES[article.theme].cover)) }
  return { pictures, cover: cover.image.format === 'gif' ? await toPicture(cover.image.bytes, { still: true }) : cover }
}

export const coverKey = ({ cover }: Assets): string => `cover ${cover.hash}`

/** Uploads what this account does not have yet. */
export async function uploadAssets(
  assets: Assets,
  delivery: Delivery,
): Promise<{ place(source: string): PlacedImage; cover: unknown }> {
  const { account, ledger, call } = delivery
  const missing = new Map<string, [source: string, image: Image]>()
  for (const [source, { hash, image }] of assets.pictures) if (!ledger.upload(hash)) missing.set(hash, [source, image])
  let current = 0
  await eachLimited(missing, account.parallelUploads, async ([hash, [source, image]]) => {
    ledger.setUpload(hash, await send(nameOf(source), image, (ready) => account.uploadImage(ready)))
    call.progress({ message: 'Uploading images', current: ++current, total: missing.size })
  })
  const key = coverKey(assets)
  if (!ledger.upload(key))
    ledger.setUpload(key, await send('The cover', assets.cover.image, (ready) => account.uploadCover(ready)))
  const place = (source: string): PlacedImage => {
    const { hash, image } = assets.pictures.get(source) as Picture
    return { url: ledger.upload<string>(hash) ?? '', shownWidth: image.shownWidth }
  }
  return { place, cover: ledger.upload(key) }
}

/** An image that WeChat refuses for its size or type gets one more try, encoded afresh and smaller. */
async function send<T>(name: string, image: Image, upload: (image: Image) => Promise<T>): Promise<T> {
  try {
    return await upload(image)
  } catch (error) {
    if (refusalOf(error) !== 'IMAGE_REFUSED') throw error
  }
  const maxBytes = Math.max(Math.floor(image.bytes.length / 2), 100_000)
  return upload(await convert(image.bytes, { maxBytes, maxWidth: Math.ceil(image.width * 0.9), asJpeg: true })).catch(
    (error) => {
      throw refusalOf(error) === 'IMAGE_REFUSED'
        ? new ToolError('IMAGE_REFUSED', `${name}: ${messageOf(error)}`)
        : error
    },
  )
}

import type { ToolContext } from '@x/dsh-tools'
import type { Settings } from '../config.ts'
import { remoteUrl } from '../images/sources.ts'
import type { Preview, PreviewRequest } from '../service.ts'
import { loadArticle } from './article.ts'
import { loadPictures } from './pictures.ts'

/** A phone's width at twice the density. */
const ON_SCREEN = { maxWidth: 750, maxBytes: 250_000, still: true }
const BLANK = `data:image/svg+xml;base64,${btoa(
  '<svg xmlns="http://www.w3.org/2000/svg" width="340" height="140"><rect width="340" height="140" fill="#f1f2f4"/>' +
    '<path d="M140 90l20-28 14 18 9-10 17 20z" fill="#c3c8d0"/><circle cx="188" cy="54" r="6" fill="#c3c8d0"/></svg>',
)}`

/** The article with its images embedded. What would stop it from being published is a warning here. */
export async function preview(request: PreviewRequest, call: ToolContext, settings: Settings): Promise<Preview> {
  const { fields, body, cover, sources, problems, warnings } = await loadArticle(request, call, settings)
  let wanted = [...new Set([...body.images, ...(cover ? [cover] : [])])]
  const hosts = [...new Set(wanted.flatMap((source) => remoteUrl(source)?.host ?? []))].sort().join(', ')
  if (hosts && !(await mayDownload(hosts, call))) {
    wanted = wanted.filter((source) => !remoteUrl(source))
    warnings.push(`Images from ${hosts} are left blank, because downloading them was not approved.`)
  }
  const pictures = await loadPictures(wanted, sources, call, ON_SCREEN)
  const html = body.html((source) => {
    const image = pictures.found.get(source)?.image
    const url = image ? `data:image/${image.format};base64,${image.bytes.toString('base64')}` : BLANK
    return { url, shownWidth: image?.shownWidth }
  })
  return { title: fields.title, html, warnings: [...problems, ...pictures.problems, ...warnings] }
}

/** A request leaves the machine, and whoever wrote the article chose what its address says. */
async function mayDownload(hosts: string, call: ToolContext): Promise<boolean> {
  const reason = `It wants to download the article's images from ${hosts}.`
  const translations = { zh: `它想从 ${hosts} 下载文章中的图片。` }
  return (await call.approval.request({ toolName: call.name, reason, translations, subject: hosts })) === 'allowed-once'
}

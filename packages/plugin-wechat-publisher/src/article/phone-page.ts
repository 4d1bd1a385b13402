import type { Preview } from '../service.ts'

const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')

/** The article under its title, on a page like the one in the app. Its warnings come first, where they are seen. */
export function phonePage({
  title,
  html,
  warnings,
}: Pick<Preview, 'title' | 'html'> & { warnings: readonly string[] }): string {
  return `<!doctype html><html lang="zh-CN"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<body style="margin:0;padding:20px 18px;background:#fff;font-family:system-ui,'PingFang SC','Microsoft YaHei','Noto Sans CJK SC',sans-serif">
${warnings.length ? warningBox(warnings) : ''}
<h1 style="margin:0 0 22px;color:#191919;font-size:22px;line-height:1.4">${escaped(title)}</h1>${html}`
}

function warningBox(warnings: readonly string[]): string {
  const items = warnings.map((warning) => `<li style="margin-top:4px">${escaped(warning)}</li>`)
  return `<details open lang="en" style="margin:0 0 18px;padding:10px 12px;border-radius:8px;background:#fff4dc;color:#6b3f00;font-size:13px;line-height:1.5;overflow-wrap:anywhere">
<summary style="font-weight:bold">${warnings.length} warning${warnings.length === 1 ? '' : 's'}</summary>
<ol style="margin:0;padding-left:1.8em">${items.join('')}</ol></details>`
}

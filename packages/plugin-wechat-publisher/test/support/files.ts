import { randomBytes } from 'node:crypto'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import sharp from 'sharp'
import { onTestFinished } from 'vitest'

export const picture = (background = '#3366cc', width = 240, height = 120) =>
  sharp({ create: { width, height, channels: 3, background } })

export const png = (...args) =>
  picture(...args)
    .png()
    .toBuffer()

/** Noise does not compress, so the file is three bytes a pixel. */
export const noise = (width, height) => sharp(randomBytes(width * height * 3), { raw: { width, height, channels: 3 } })

export function write(folder, files) {
  for (const [name, data] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), data)
  }
}

export function scratch(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), '公众号 ')))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }))
  write(folder, files)
  return folder
}

/** The sample with 60 more sections: about 20,000 characters, with images, code, formulas and a table. */
export async function longArticle() {
  const paragraph = '缓存不是银弹，它把“慢”的问题换成了“旧”的问题，所以每一个键都要想清楚何时失效。'.repeat(8)
  const sections = Array.from({ length: 60 }, (_, index) => `## 附录 ${index + 1}\n\n${paragraph}\n`)
  return {
    '文章.md': `${readFileSync(new URL('article.md', import.meta.url), 'utf8')}\n${sections.join('\n')}\n全文完。\n`,
    '图片/延迟 对比.png': await png('#0a7f5f', 900, 500),
    '图片/架构.webp': await picture('#245bd0', 600, 400).webp().toBuffer(),
  }
}

import { expect, it } from 'vitest'
import { png } from './support/files.ts'
import { preview, setup, setupApi, texts } from './support/kit.ts'

it.each([
  ['a byte order mark and CRLF', '\ufeff---\r\ntitle: 周报\r\n---\r\n正文\r\n'],
  ['CR alone', '---\rtitle: 周报\r---\r正文'],
  ['a blank line first and spaces after the rules', '\n--- \nTitle: "周报"\n---  \n正文'],
  ['a comment and a Chinese name', '---\n# 说明\n标题: 周报\ntags: [a]\n...\n正文'],
  ['TOML', "+++\ntitle = '周报'\n+++\n正文"],
  ['a heading that repeats the title', '---\ntitle: 周报\n---\n# 周报\n正文'],
  ['no fields, and a heading', '---\n---\n# **周**报\n正文'],
])('reads the title and leaks nothing, with %s', async (_, markdown) => {
  const { title, $ } = await preview(markdown)
  expect([title, $.text()]).toEqual(['周报', '正文'])
})

it('prefers the argument, and falls back on the file name', async () => {
  const kit = await setup({ 'a.md': '---\ntitle: 2026.10\n---\n# 第一章', '随笔.md': '正文' })
  expect(await kit.preview({ title: '参数' })).toMatchObject({ title: '参数' })
  const { title, $ } = await kit.preview()
  expect([title, texts($('h1'))]).toEqual(['2026.10', ['第一章']])
  expect(await kit.preview({ markdownPath: '随笔.md' })).toMatchObject({ title: '随笔' })
})

it.each(['---\n\n引言：一句话\n\n---\n正文', '---\n\n## 引言\n\n---\n正文'])(
  'takes %j for prose between rules',
  async (markdown) => {
    expect((await preview(markdown)).$.text()).toMatch(/^引言.*正文$/)
  },
)

it.each([
  ['---\nauthor: 甲\ntitle: a: b\n---\n正文', /front matter cannot be read.*line 3/],
  ['---\ntitle：周报\n---\n正文', /ASCII colon/],
  [Buffer.from([0xd6, 0xdc, 0xb1, 0xa8]), /not UTF-8/],
  [Buffer.from('\ufeff周报', 'utf16le'), /not UTF-8/],
  ['字'.repeat(400_000), /too long/],
  ['- 甲\n'.repeat(30_000), /too many for WeChat/],
])('refuses a file that it would misread (%#)', async (markdown, message) => {
  expect((await preview(markdown)).error.message).toMatch(message)
})

it('keeps the first heading where top-level headings mark sections', async () => {
  const { $, warnings } = await preview('# 一、背景\n甲\n# 二、做法\n乙')
  expect(texts($('h1'))).toEqual(['一、背景', '二、做法'])
  expect(warnings).toEqual([expect.stringContaining('title')])
})

it('sends every field', async () => {
  const cover = await png('red')
  const markdown =
    '---\ntitle: 周报 😀\nauthor: [甲, 乙]\ndescription: |\n  一\n  二\ncover: [[封面.png]]\nsource-url: https://example.com/a\n---\n正文'
  const kit = await setupApi({ 'a.md': markdown, '附件/封面.png': cover }, { author: '默认', comments: 'followers' })
  await kit.publish()
  expect(kit.draft()).toMatchObject({
    title: '周报 😀',
    author: '甲、乙',
    digest: '一 二',
    content_source_url: 'https://example.com/a',
    need_open_comment: 1,
    only_fans_can_comment: 1,
  })
  expect(kit.cover()).toEqual(cover)
})

it('makes the digest from the opening prose', async () => {
  const kit = await setupApi({ 'a.md': `## 小标题\n\n\`\`\`\ncode\n\`\`\`\n\n${'文'.repeat(80)}` }, { author: '默认' })
  await kit.publish()
  expect(kit.draft()).toMatchObject({ author: '默认', digest: `${'文'.repeat(53)}…` })
})

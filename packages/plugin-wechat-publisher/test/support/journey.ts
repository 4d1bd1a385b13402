import { load } from 'cheerio'
import { expect } from 'vitest'

/** A model that publishes the long article, and repeats what it is told of the outcome. */
export function publishingModel({ messages }, index) {
  if (index === 0) return { calls: [{ name: 'publish_article', arguments: { markdownPath: '文章.md' } }] }
  return /Saved 《[^"\\]*/.exec(JSON.stringify(messages))?.[0] ?? '正在发布。'
}

/** Given the bodies of an account's drafts, as WeChat's filter left them. */
export function expectWholeArticle(drafts) {
  expect(drafts).toHaveLength(1)
  const $ = load(drafts[0])
  expect(['img', 'pre', 'tr', 'svg', 'h2'].map((name) => $(name).length)).toEqual([2, 1, 4, 4, 64])
  expect($('pre').text()).toContain('const\u00a0ok\u00a0=\u00a0true')
  expect($.text()).toMatch(/^上个季度.{20000,}全文完。/)
}

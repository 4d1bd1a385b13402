import { join } from 'node:path'
import { startStandIn } from '@x/stand-in'
import { load } from 'cheerio'
import { expect, onTestFinished } from 'vitest'
import { repository, workspace } from '../../../../test/cli.ts'
import { longArticle } from './files.ts'

export const TASK = '把 文章.md 发到公众号'

/** A model that previews and publishes the long article, and repeats what it is told of the outcome. */
function publishingModel({ messages }, index) {
  const name = ['preview_article', 'publish_article'][index]
  if (name) return { calls: [{ name, arguments: { markdownPath: '文章.md' } }] }
  const outcome = /Saved 《[^"\\]*/.exec(JSON.stringify(messages))?.[0]
  return outcome ? `结果：${outcome}` : '正在发布。'
}

/** Starts the built `dsh` beside the long article, with the checkout's own patch. */
export async function startDsh(args, config, env) {
  const model = await startStandIn(publishingModel)
  onTestFinished(model.close)
  const place = workspace({
    ...(await longArticle()),
    'account.yml': JSON.stringify([{ id: 'wechat-publisher', config }]),
  })
  const patches = ['--patch', join(repository, 'cordis.yml'), '--patch', 'account.yml']
  return place.start([...args, ...patches], { env: { ...model.env, ...env } })
}

/** Given the bodies of an account's drafts, as WeChat's filter left them. */
export function expectWholeArticle(drafts) {
  expect(drafts).toHaveLength(1)
  const $ = load(drafts[0])
  expect(['img', 'pre', 'tr', 'svg', 'h2'].map((name) => $(name).length)).toEqual([2, 1, 4, 4, 64])
  expect($('pre').text()).toContain('const\u00a0ok\u00a0=\u00a0true')
  expect($.text()).toMatch(/^上个季度.{20000,}全文完。/)
}

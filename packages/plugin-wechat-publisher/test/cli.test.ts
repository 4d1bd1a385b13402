import { join } from 'node:path'
import { startStandIn } from '@x/stand-in'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { repository, workspace } from '../../../test/cli.ts'
import { findProgram } from '../../../test/programs.ts'
import { SECRET, startApi } from './support/api-stand-in.ts'
import { readText, startConsole } from './support/console-stand-in.ts'
import { longArticle } from './support/files.ts'
import { expectWholeArticle, publishingModel } from './support/journey.ts'

async function startRun(config, env) {
  const model = await startStandIn(publishingModel)
  onTestFinished(model.close)
  const place = workspace({
    ...(await longArticle()),
    'account.yml': JSON.stringify([{ id: 'wechat-publisher', config }]),
  })
  const patches = ['--patch', join(repository, 'cordis.yml'), '--patch', 'account.yml']
  return place.start(['run', '把 文章.md 发到公众号', '--yes', ...patches], { env: { ...model.env, ...env } })
}

describe('dsh run', { timeout: 120_000 }, () => {
  it('publishes a long article through the API', async () => {
    const api = await startApi()
    const run = await startRun(
      { mode: 'api', apiBaseURL: api.config.apiBaseURL },
      { WECHAT_APP_ID: 'wx1', WECHAT_APP_SECRET: SECRET },
    )
    expect(await run.done).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Saved 《把接口延迟降到三分之一》'),
    })
    expectWholeArticle([...api.drafts.values()].map(({ content }) => content))
    expect(run.stdout + run.stderr).not.toMatch(new RegExp(`${SECRET}|${[...api.tokens.keys()][0]}`))
  })

  it.skipIf(!findProgram('chromium'))(
    'publishes it through the console, with the login code in the terminal',
    async () => {
      const site = await startConsole()
      const run = await startRun({ ...site.config, pollMs: 50 })
      site.scan(await vi.waitUntil(() => readText(run.stderr), { timeout: 90_000, interval: 100 }))
      expect(await run.done).toMatchObject({ status: 0, stdout: expect.stringContaining('as a draft in 测试号') })
      expectWholeArticle([...site.drafts.values()].map(({ content0 }) => content0))
      expect(run.stdout + run.stderr).not.toContain([...site.sessions.values()][0].token)
    },
  )
})

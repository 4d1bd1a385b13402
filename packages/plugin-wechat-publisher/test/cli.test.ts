import { describe, expect, it, vi } from 'vitest'
import { findProgram } from '../../../test/programs.ts'
import { SECRET, startApi } from './support/api-stand-in.ts'
import { readText, startConsole } from './support/console-stand-in.ts'
import { expectWholeArticle, startDsh, TASK } from './support/journey.ts'

const startRun = (config, env) => startDsh(['run', TASK, '--yes'], config, env)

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

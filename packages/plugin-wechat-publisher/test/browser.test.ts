import { statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { findProgram } from '../../../test/programs.ts'
import { readPicture, readText, startConsole } from './support/console-stand-in.ts'
import { png, scratch, write } from './support/files.ts'
import { setup } from './support/kit.ts'

const article = (version) => `# 周报 & 计划\n\n${version} [外链](https://example.com) ![](p.png)`
const image = await png()

/** `person` is given each login code, and scans it unless a test says otherwise. */
async function start(config) {
  const site = await startConsole()
  const kit = await setup({ 'a.md': article('第一版'), 'p.png': image }, { ...site.config, pollMs: 20, ...config })
  const run = {
    ...kit,
    site,
    codes: [],
    person: (code) => site.scan(code),
    bodies: () => [...site.drafts.values()].map(({ content0 }) => /第.版|手改/.exec(content0)[0]),
    revise: (version) => write(kit.cwd, { 'a.md': article(version) }),
    publish: (args, input) => kit.publish(args, { onProgress, ...input }),
  }
  async function onProgress(update) {
    if (!update.image) return
    run.codes.push(update)
    run.person(await readPicture(update.image))
  }
  return run
}

describe.skipIf(!findProgram('chromium'))('browser mode', { timeout: 120_000 }, () => {
  it('goes from the first scan, through a kept login, to an expired one', async () => {
    const run = await start()
    const { site } = run
    run.person = (code) => (run.codes.length === 1 ? site.expireCode(code) : site.scan(code))
    expect((await run.publish()).value).toMatchObject({ success: true, status: 'draft', draftId: '100000001' })
    expect(run.codes).toHaveLength(2)
    expect(readText(run.codes[1].textImage)).toBe(await readPicture(run.codes[1].image))
    const draft = site.drafts.get(100000001)
    expect(draft.title0).toBe('周报 & 计划')
    expect(
      [/<img src="([^"]+)/.exec(draft.content0)[1], draft.cdn_url_back0].map((url) => site.hosted.get(url)),
    ).toEqual([image, image])
    expect(JSON.parse(draft.crop_list0).crop_list[1]).toMatchObject({ ratio: '1_1', x1: 60, y1: 0, x2: 180, y2: 120 })
    if (process.platform !== 'win32')
      expect(statSync(join(run.dataDir, 'wechat/profiles/default')).mode & 0o777).toBe(0o700)

    run.revise('第二版')
    const { value } = await run.publish({ draft: false })
    expect(value).toMatchObject({
      success: false,
      status: 'draft',
      message: expect.stringMatching(/^Updated.*NOT published.*owner's scan/),
    })
    expect([run.codes.length, site.count('filetransfer'), run.bodies()]).toEqual([2, 2, ['第二版']])

    // The login has expired at the start, and does so again in the middle of the save.
    run.revise('第三版')
    site.sessions.clear()
    site.fail('operate_appmsg', (act) => site.sessions.clear() ?? act())
    expect((await run.publish()).text).toMatch(/^Updated/)
    expect([run.codes.length, run.bodies()]).toEqual([4, ['第三版']])
  })

  it('keeps one draft through lost replies, edits and deletion', async () => {
    const run = await start()
    const { site } = run
    site.fail('filetransfer', -5)
    site.fail('operate_appmsg', 'cut')
    expect((await run.publish()).text).toMatch(/^Saved/)
    expect(site.count('operate_appmsg')).toBe(1)

    site.edit(100000001, { content0: '手改' })
    expect((await run.publish()).error.code).toBe('DRAFT_EDITED')
    expect(run.bodies()).toEqual(['手改'])
    expect((await run.publish({ ifEdited: 'overwrite' })).text).toMatch(/^Updated/)
    expect(run.bodies()).toEqual(['第一版'])

    site.drafts.clear()
    expect((await run.publish()).value.draftId).toBe('100000002')
  })

  it('takes no edit for its own update when the refusal is lost', async () => {
    const run = await start()
    await run.publish()
    run.site.edit(100000001, { content0: '手改' })
    run.revise('第二版')
    run.site.fail('operate_appmsg', 'cut')
    expect((await run.publish()).error.code).toBe('OUTCOME_UNKNOWN')
    expect((await run.publish()).text).toContain('got no reply, and may have been edited')
    expect(run.bodies()).toEqual(['手改'])
  })

  it('keeps one draft on a console that lists no revisions', async () => {
    const run = await start()
    const { site } = run
    site.listsRevisions = false
    site.fail('operate_appmsg', 'cut')
    expect((await run.publish()).text).toMatch(/^Saved/)
    expect((await run.publish()).value).toMatchObject({ success: true, draftId: '100000001' })
    expect(site.count('operate_appmsg')).toBe(1)

    run.revise('第二版')
    expect((await run.publish({ ifEdited: 'overwrite' })).text).toMatch(/cannot be overwritten.*delete it/)
    expect(run.bodies()).toEqual(['第一版'])
    site.drafts.clear()
    await run.publish()
    run.revise('第三版')
    expect((await run.publish()).text).toMatch(/^Updated/)
    expect(run.bodies()).toEqual(['第三版'])
  })

  it('hands a captcha to the person, and shows no token', async () => {
    const run = await start()
    const token = () => [...run.site.sessions.values()][0].token
    run.site.fail('operate_appmsg', () => ({ ret: '-6', base_resp: { ret: 0, err_msg: `verify ${token()}` } }))
    const { error } = await run.publish()
    expect(error).toMatchObject({ code: 'CAPTCHA', message: expect.stringContaining('verify ***') })
    expect(run.bodies()).toEqual([])
  })

  it('sends nothing to another account that logs in midway', async () => {
    const run = await start()
    run.person = (code) => run.site.scan(code, `gh_${run.codes.length}`)
    run.site.fail('operate_appmsg', (act) => run.site.sessions.clear() ?? act())
    expect((await run.publish()).error.code).toBe('ACCOUNT_CHANGED')
    expect(run.bodies()).toEqual([])
  })

  it('lets go of the profile when cancelled, and gives up when nobody scans', async () => {
    const run = await start()
    const cancel = new AbortController()
    run.person = () => cancel.abort()
    expect((await run.publish({}, { signal: cancel.signal })).error.code).toBe('ABORTED')
    run.person = (code) => run.site.scan(code)
    expect((await run.publish()).text).toMatch(/^Saved/)

    const unattended = await start({ loginTimeoutMs: 1 })
    unattended.person = () => {}
    expect((await unattended.publish()).error.code).toBe('LOGIN_REQUIRED')
  })
})

it('says so when the browser is missing', async () => {
  const run = await start({ browserPath: join(scratch(), 'chrome') })
  expect((await run.publish()).text).toContain('browserPath names no program')
})

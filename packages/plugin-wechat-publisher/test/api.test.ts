import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { connect } from 'node:net'
import { join } from 'node:path'
import { pipeline } from 'node:stream'
import { createTestKit } from '@x/testing'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import plugin from '../src/index.ts'
import { SECRET } from './support/api-stand-in.ts'
import { png, write } from './support/files.ts'
import { setupApi } from './support/kit.ts'

const FILES = { 'a.md': '# 周报\n\n第一版 ![](p.png)', 'p.png': await png() }
const start = (config, approvals) => setupApi(FILES, config, approvals)
const revise = (kit) => write(kit.cwd, { 'a.md': FILES['a.md'].replace('第一版', '第二版') })
const bodies = ({ api }) => [...api.drafts.values()].map(({ content }) => /第.版|手改/.exec(content)[0])

/** A draft sent, then edited in the console, whose file has changed too. */
async function edited() {
  const kit = await start()
  await kit.publish()
  kit.draft().content = '手改'
  revise(kit)
  return kit
}

describe('drafts', () => {
  it('updates the draft of a file sent again, and uploads nothing twice', async () => {
    const kit = await start()
    const first = await kit.publish()
    expect(first.value).toMatchObject({
      success: true,
      status: 'draft',
      title: '周报',
      draftId: [...kit.api.drafts.keys()][0],
    })
    revise(kit)
    expect((await kit.publish({ markdownPath: join(kit.cwd, 'a.md') })).text).toMatch(/^Updated/)
    expect(bodies(kit)).toEqual(['第二版'])
    expect(['stable_token', 'media/uploadimg', 'material/add_material'].map((name) => kit.api.count(name))).toEqual([
      1, 1, 1,
    ])
  })

  it('uploads afresh for a second account', async () => {
    const kit = await start()
    await kit.publish()
    const other = await createTestKit([[plugin, { ...kit.api.config, appId: 'wx2' }]], {
      cwd: kit.cwd,
      approvals: [true],
    })
    onTestFinished(other.dispose)
    await other.execute('publish_article', { markdownPath: 'a.md' })
    expect([...kit.api.drafts.values()].map(({ appid }) => appid)).toEqual(['wx1', 'wx2'])
    expect(['draft/add', 'media/uploadimg', 'material/add_material'].map((name) => kit.api.count(name))).toEqual([
      2, 2, 2,
    ])
  })

  it('makes one draft of two calls at once', async () => {
    const kit = await start()
    const results = await Promise.all([kit.publish(), kit.publish()])
    expect(results.map(({ text }) => text.split(' ')[0]).sort()).toEqual(['Saved', 'Updated'])
    expect(bodies(kit)).toEqual(['第一版'])
  })

  it('adds the draft and its cover anew when they were deleted', async () => {
    const kit = await start()
    await kit.publish()
    kit.api.drafts.clear()
    kit.api.materials.clear()
    expect((await kit.publish()).text).toMatch(/^Saved/)
    expect([bodies(kit), kit.cover()]).toEqual([['第一版'], FILES['p.png']])
  })

  it.each(['content', 'title', 'digest', 'author', 'thumb_media_id'])(
    'leaves a draft alone whose %s was edited',
    async (field) => {
      const kit = await start()
      await kit.publish()
      kit.draft()[field] = '手改'
      expect((await kit.publish()).error).toMatchObject({
        code: 'DRAFT_EDITED',
        message: expect.stringContaining('ifEdited'),
      })
      expect([kit.api.drafts.size, kit.draft()[field]]).toEqual([1, '手改'])
    },
  )

  it('notices an edit made while the images upload', async () => {
    const kit = await start()
    await kit.publish()
    write(kit.cwd, { 'p.png': await png('red') })
    kit.api.fail('media/uploadimg', (act) => Object.assign(kit.draft(), { content: '手改' }) && act())
    expect((await kit.publish()).error.code).toBe('DRAFT_EDITED')
    expect(bodies(kit)).toEqual(['手改'])
  })

  it.each([
    ['new', ['手改', '第二版'], false],
    ['overwrite', ['第二版'], true],
  ])('follows ifEdited: %s', async (ifEdited, expected, always) => {
    const kit = await edited()
    await kit.publish({ ifEdited })
    expect([bodies(kit), kit.asked.at(-1).always ?? false]).toEqual([expected, always])
  })

  it('still guards the edits after an overwrite that WeChat refused', async () => {
    const kit = await edited()
    kit.api.fail('draft/update', 45166)
    await kit.publish({ ifEdited: 'overwrite' })
    expect((await kit.publish()).error.code).toBe('DRAFT_EDITED')
  })

  it('checks every limit before the first request', async () => {
    const fields = `title: ${'题'.repeat(65)}\nauthor: ${'名'.repeat(17)}\ndigest: ${'摘'.repeat(121)}\nsource_url: example.com`
    const kit = await setupApi({ 'a.md': `---\n${fields}\n---\n`, 'b.md': `${'字'.repeat(100)}\n\n`.repeat(3200) })
    expect((await kit.publish()).text).toMatch(
      /title has 65.*\n.*author has 17.*\n.*digest has 121.*\n.*source URL.*\n.*no body/,
    )
    expect((await kit.publish({ markdownPath: 'b.md' })).text).toContain('WeChat allows 1 MB')
    expect((await kit.publish({ markdownPath: 'c.md' })).text).toContain('There is no file')
    expect(kit.api.calls).toEqual([])
  })
})

describe('a lost reply', () => {
  it.each([
    ['a timeout', 'mute'],
    ['a closed connection', 'cut'],
    ['"busy" from a save that happened', (act) => act() && { errcode: -1 }],
    ['"busy" from a save that did not', -1],
  ])('leaves one draft after %s', async (_, fault) => {
    const kit = await start(fault === 'mute' ? { requestTimeoutMs: 2000 } : {})
    kit.api.fail('draft/add', fault)
    expect((await kit.publish()).text).toMatch(/^Saved/)
    revise(kit)
    kit.api.fail('draft/update', 'cut')
    expect((await kit.publish()).text).toMatch(/^Updated/)
    expect(bodies(kit)).toEqual(['第二版'])
  })

  it('does not take an older draft of the same title for the lost one', async () => {
    const kit = await start()
    kit.api.drafts.set('older', { appid: 'wx1', title: '周报', content: '手改' })
    kit.api.fail('draft/add', 'drop')
    expect((await kit.publish()).error.code).toBe('OUTCOME_UNKNOWN')
    await kit.publish()
    expect(bodies(kit)).toEqual(['手改', '第一版'])
  })

  it.each([
    [undefined, ['第二版']],
    ['手改', ['手改']],
  ])('finds a draft that arrived after the call gave up (edit: %s)', async (edit, expected) => {
    const kit = await start()
    const cancel = new AbortController()
    let arrive = () => {}
    kit.api.fail('draft/add', (act) => {
      arrive = act
      cancel.abort()
      return {}
    })
    expect((await kit.publish({}, { signal: cancel.signal })).error.code).toBe('ABORTED')
    arrive()
    if (edit) kit.draft().content = edit
    revise(kit)
    await kit.publish()
    expect(bodies(kit)).toEqual(expected)
  })

  it('does not send again after "busy" while it cannot see the drafts', async () => {
    const kit = await start()
    kit.api.fail('draft/add', (act) => act() && { errcode: -1 })
    kit.api.fail('draft/batchget', undefined, ...Array(99).fill('drop'))
    expect((await kit.publish()).error.code).toBe('OUTCOME_UNKNOWN')
    kit.api.fail('draft/batchget')
    expect((await kit.publish()).text).toMatch(/^Updated/)
    expect(bodies(kit)).toEqual(['第一版'])
  })

  it('reports no success for a draft that WeChat does not show', async () => {
    const kit = await start()
    kit.api.fail('draft/add', () => ({ media_id: 'nowhere' }))
    expect((await kit.publish()).error.code).toBe('OUTCOME_UNKNOWN')
  })
})

describe("WeChat's errors", () => {
  it.each([
    ['stable_token', -1],
    ['media/uploadimg', -1, -1, -1],
    ['media/uploadimg', 45011],
    ...[40001, 40014, 42001, 40007].map((code) => ['draft/add', code]),
    ...[40005, 40137, 40006, 40009, 45001].map((code) => ['media/uploadimg', code]),
  ])('recovers at %s from %i', async (endpoint, ...codes) => {
    const kit = await start()
    kit.api.fail(endpoint, ...codes)
    expect((await kit.publish()).text).toMatch(/^Saved/)
    expect([kit.api.count(endpoint), kit.images().length, bodies(kit)]).toEqual([codes.length + 1, 1, ['第一版']])
  })

  it.each([
    ['stable_token', 40001, 1, 'appSecret'],
    ['stable_token', 40125, 1, 'appSecret'],
    ['stable_token', 40013, 1, 'appId'],
    ['stable_token', 41002, 1, 'appId'],
    ['stable_token', 40164, 1, 'Add 192.0.2.1 to'],
    ['media/uploadimg', 48001, 1, 'mode: browser'],
    ['media/uploadimg', 45009, 1, 'tomorrow'],
    ['media/uploadimg', 45011, 2, 'a minute'],
    ['media/uploadimg', -1, 4, 'busy'],
    ['media/uploadimg', 42001, 2, 'access token'],
    ['media/uploadimg', 40009, 2, 'p.png'],
    ['media/uploadimg', 41005, 1, 'did not reach'],
    ['draft/add', 40007, 2, 'cover'],
    ['draft/add', -1, 3, 'busy'],
    ['draft/add', 44003, 1, 'malformed'],
    ['draft/add', 45002, 1, '20,000 characters of HTML'],
    ['draft/add', 45003, 1, 'title is too long'],
    ['draft/add', 45004, 1, 'digest is too long'],
    ['draft/add', 45110, 1, 'author is too long'],
    ['draft/add', 45166, 1, 'link'],
    ['draft/add', 99999, 1, '99999'],
  ])('stops at %s with %i after %i tries', async (endpoint, code, tries, advice) => {
    const kit = await start()
    kit.api.fail(endpoint, ...Array(9).fill(code))
    expect((await kit.publish()).error.message).toContain(advice)
    expect([kit.api.count(endpoint), kit.api.drafts.size]).toEqual([tries, 0])
  })

  it('gets a new token when the old one is revoked, or about to expire', async () => {
    const kit = await start()
    await kit.publish()
    kit.api.tokens.clear()
    kit.api.expiresIn = 30
    kit.api.calls.length = 0
    expect((await kit.publish()).isError).toBe(false)
    expect(kit.api.calls.slice(0, 5)).toEqual(['draft/get', 'stable_token', 'draft/get', 'stable_token', 'draft/get'])
  })
})

describe('publishing', () => {
  it('polls to the end, and gives the link', async () => {
    const kit = await start({ pollMs: 30 })
    kit.api.fail('freepublish/get', 'drop')
    const { value } = await kit.publish({ draft: false })
    expect(value).toMatchObject({ success: true, status: 'published', url: 'https://mp.weixin.qq.com/s/published' })
    expect([kit.api.published.length, kit.api.count('freepublish/get')]).toEqual([1, 4])
  })

  it.each([
    [2, 'originality'],
    [3, 'failed'],
    [4, 'review'],
    [5, 'deleted'],
    [6, 'banned'],
  ])('fails on status %i', async (status, reason) => {
    const kit = await start({ pollMs: 30 })
    kit.api.statuses = [1, status]
    expect((await kit.publish({ draft: false })).error).toMatchObject({
      code: 'PUBLISH_FAILED',
      message: expect.stringContaining(reason),
    })
  })

  it('keeps the draft where the account may not publish', async () => {
    const kit = await start()
    kit.api.fail('freepublish/submit', 48001)
    expect((await kit.publish({ draft: false })).text).toMatch(/draft is saved, but was not published.*owner's scan/)
    expect(bodies(kit)).toEqual(['第一版'])
  })

  it.each([
    [53503, "failed WeChat's check"],
    [53504, 'only from the console'],
    [53505, 'saved by hand'],
  ])('says what to do when publishing is refused with %i', async (errcode, advice) => {
    const kit = await start()
    kit.api.fail('freepublish/submit', errcode)
    const { error } = await kit.publish({ draft: false })
    expect(error).toMatchObject({ code: 'PUBLISH_FAILED', message: expect.stringContaining(advice) })
    expect(bodies(kit)).toEqual(['第一版'])
  })

  it('resumes a long review without submitting again', async () => {
    const kit = await start({ pollMs: 1 })
    kit.api.statuses = [1]
    expect((await kit.publish({ draft: false })).value).toMatchObject({ success: false, status: 'pending' })
    const { draftId } = (await kit.publish()).value
    kit.api.statuses = [0]
    expect((await kit.publish({ draft: false })).value.status).toBe('published')
    expect(kit.api.published).toHaveLength(1)
    expect((await kit.publish()).value.draftId).toBe(draftId)
  })

  it('stops waiting for a review that WeChat has forgotten', async () => {
    const kit = await start()
    kit.api.fail('freepublish/get', 40007)
    expect((await kit.publish({ draft: false })).text).toContain('another call will publish it anew')
    expect((await kit.publish({ draft: false })).value.status).toBe('published')
    expect(kit.api.published).toHaveLength(2)
  })

  it('does not publish twice after a lost reply', async () => {
    const kit = await start()
    kit.api.fail('freepublish/submit', 'cut')
    expect((await kit.publish({ draft: false })).error.code).toBe('OUTCOME_UNKNOWN')
    expect((await kit.publish({ draft: false })).text).toContain('probably published')
    expect(kit.api.published).toHaveLength(1)
  })
})

describe('approval and secrets', () => {
  it('sends nothing without approval', async () => {
    const kit = await start({}, [false])
    expect([(await kit.publish()).error.code, (await kit.publish()).error.code]).toEqual(['DENIED', 'DENIED'])
    expect(kit.api.calls).toEqual([])
  })

  it('remembers a yes for drafts, and never for publishing', async () => {
    const kit = await start({}, Array(3).fill('allowed-session'))
    for (const draft of [true, true, false, false]) expect((await kit.publish({ draft })).isError).toBe(false)
    expect(kit.asked.map(({ reason }) => reason.includes('PUBLIC'))).toEqual([false, true, true])
  })

  it('takes its credentials from the environment, and names them when they are missing', async () => {
    const kit = await start({ appId: undefined, appSecret: undefined })
    expect((await kit.publish()).text).toContain('WECHAT_APP_SECRET')
    vi.stubEnv('WECHAT_APP_ID', 'wx9')
    vi.stubEnv('WECHAT_APP_SECRET', `${SECRET}\r`)
    await kit.publish()
    expect(kit.draft().appid).toBe('wx9')
  })

  it('goes through the proxy that the environment names', async () => {
    const kit = await start()
    const tunnels = []
    const proxy = createServer().on('connect', (request, socket) => {
      tunnels.push(request.url)
      const upstream = connect(new URL(kit.api.config.apiBaseURL).port, '127.0.0.1')
      socket.write('HTTP/1.1 200 OK\r\n\r\n')
      pipeline(socket, upstream, socket, () => {})
    })
    await once(proxy.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => void proxy.close())
    vi.stubEnv('HTTP_PROXY', `http://127.0.0.1:${proxy.address().port}`)
    expect((await kit.publish()).text).toMatch(/^Saved/)
    expect(tunnels).toContain(new URL(kit.api.config.apiBaseURL).host)
  })

  it('shows and stores no secret, even one that WeChat echoes', async () => {
    const kit = await start()
    const seen = []
    const input = { onProgress: (update) => seen.push(update), onTrace: (trace) => seen.push(trace) }
    seen.push(await kit.publish({}, input))
    const [token] = kit.api.tokens.keys()
    kit.api.fail('draft/get', () => ({ errcode: 1, errmsg: `bad ${token} for ${SECRET}` }))
    seen.push(await kit.publish({}, input))
    const accounts = join(kit.dataDir, 'wechat', 'accounts')
    const everything = JSON.stringify([
      seen,
      readdirSync(accounts).map((name) => readFileSync(join(accounts, name), 'utf8')),
    ])
    expect(everything).toContain('bad *** for ***')
    expect(everything).not.toMatch(new RegExp(`${token}|${SECRET}`))
  })
})

it('lets another plugin provide a mode until it unloads', async () => {
  const kit = await start()
  const open = () => Promise.reject(new Error('from the other provider'))
  const other = await kit.ctx.plugin({ inject: ['wechat'], apply: (ctx) => void ctx.wechat.provide('api', { open }) })
  expect((await kit.publish()).text).toContain('from the other provider')
  await other.dispose()
  expect((await kit.publish()).text).toMatch(/^Saved/)
})

import { symlinkSync } from 'node:fs'
import { join, sep } from 'node:path'
import { pathToFileURL } from 'node:url'
import { encode } from 'bmp-ts'
import sharp from 'sharp'
import { describe, expect, it } from 'vitest'
import { mayFetchFrom } from '../src/images/addresses.ts'
import { noise, picture, png, scratch, write } from './support/files.ts'
import { setup, setupApi, texts } from './support/kit.ts'
import { serve } from './support/server.ts'

const blue = await png()
const infoOf = (bytes) => sharp(bytes).metadata()

describe('paths', () => {
  it.each([
    ['![](img/my shot.png)', 'img/my shot.png'],
    ['![](img/my shot (1).png "说明")', 'img/my shot (1).png'],
    ['![](<img/my shot.png>)', 'img/my shot.png'],
    ['![][r]\n\n[r]: img/my shot.png', 'img/my shot.png'],
    ['![](a%20b.png)', 'a b.png'],
    ['![](%E5%9B%BE.png)', '图.png'],
    ['![](100%.png)', '100%.png'],
    ['![](50%25.png)', '50%25.png'],
    ['![](笔记\\.assets\\_图.png)', '笔记/.assets/_图.png'],
    ['![](a\\_b.png)', 'a_b.png'],
    ['![](a.png?raw=true)', 'a.png'],
    ['![](C#/a.png)', 'C#/a.png'],
    ['![](caf\u00e9.png)', 'cafe\u0301.png'],
    ['<img src="图 1.png">', '图 1.png'],
    ['[![](my shot.png)](https://example.com)', 'my shot.png'],
  ])('finds %j beside the article', async (markdown, file) => {
    const kit = await setupApi({ 'posts/a.md': markdown, [`posts/${file}`]: blue })
    expect((await kit.publish({ markdownPath: 'posts/a.md' })).text).toMatch(/^Saved/)
    expect(kit.images()).toEqual([blue])
  })

  it('opens an absolute path with backslashes and Chinese, a file URL and a data URL', async () => {
    const kit = await setupApi({ '笔记/图.png': blue })
    const file = join(kit.cwd, '笔记', '图.png')
    const sources = [
      file.replaceAll(sep, '\\'),
      pathToFileURL(file),
      `data:image/png;base64,${blue.toString('base64')}`,
    ]
    write(kit.cwd, { 'a.md': sources.map((source) => `![](${source})`).join('\n') })
    await kit.publish()
    expect(kit.images()).toEqual([blue, blue, blue])
    expect(kit.api.count('media/uploadimg')).toBe(1)
  })

  it('names a missing Windows path as it was written', async () => {
    const { warnings } = await (await setup({ 'a.md': '![](D:\\笔记\\图.png)' })).preview()
    expect(warnings).toEqual([expect.stringContaining('D:\\笔记\\图.png cannot be used')])
  })

  it('leaves image syntax in code alone', async () => {
    const { $, warnings } = await (
      await setup({ 'a.md': '`![](my shot.png)`\n\n```\n![[a b.png|300]]\n```' })
    ).preview()
    expect([texts($('code')), warnings]).toEqual([['![](my shot.png)', '![[a b.png|300]]'], []])
  })

  it.each([
    '![[截图 1.png|300]]',
    '![[附件/截图 1.png|300x200]]',
    '![|300](../附件/截图 1.png)',
    '![](../附件/截图 1.png =300x)',
  ])('uploads %s from the vault at its width', async (markdown) => {
    const kit = await setupApi({ '.obsidian/app.json': '{}', '笔记/a.md': markdown, '附件/截图 1.png': blue })
    await kit.publish({ markdownPath: '笔记/a.md' })
    expect(kit.images()).toEqual([blue])
    expect([kit.page()('img').css('width'), kit.page().text()]).toEqual(['300px', ''])
  })

  it('does not guess between two files of one name', async () => {
    const kit = await setupApi({ 'a.md': '![[p.png]]', 'x/p.png': blue, 'y/p.png': blue })
    expect((await kit.publish()).text).toContain('Add its folder')
  })

  it.for(['a path', 'a link', 'the cover'])(
    'pulls in nothing from outside the fence through %s',
    async (way, { skip }) => {
      skip(way === 'a link' && process.platform === 'win32')
      const outside = join(scratch({ 'private.png': blue }), 'private.png')
      const markdown = {
        'a path': `![](${outside})`,
        'a link': '![](link.png)',
        'the cover': `---\ncover: ${outside}\n---\n文`,
      }[way]
      const kit = await setupApi({ 'a.md': markdown }, {}, [true])
      if (way === 'a link') symlinkSync(outside, join(kit.cwd, 'link.png'))
      expect((await kit.publish()).error).toMatchObject({ code: 'DENIED' })
      expect(kit.api.calls).toEqual([])
      expect((await kit.preview()).html).not.toContain('image/png')
    },
  )
})

describe('conversion', () => {
  const publishOne = async (bytes, name = 'p.png') => {
    const kit = await setupApi({ 'a.md': `![](${name})`, [name]: bytes })
    expect((await kit.publish()).text).toMatch(/^Saved/)
    return { kit, bytes: kit.images()[0] }
  }

  it.each(['webp', 'avif', 'tiff', 'gif', 'jpeg'])('knows %s by its bytes, even when named .png', async (format) => {
    const { bytes } = await publishOne(await picture().toFormat(format).toBuffer())
    expect(await infoOf(bytes)).toMatchObject({ format: format === 'jpeg' ? 'jpeg' : 'png', width: 240, height: 120 })
  })

  it('converts a bitmap with its colours', async () => {
    const data = Buffer.from(Array(16).fill([0, 30, 20, 200]).flat())
    const { bytes } = await publishOne(encode({ data, width: 4, height: 4, bitPP: 24 }).data, 'p.bmp')
    expect([...(await sharp(bytes).raw().toBuffer()).subarray(0, 3)]).toEqual([200, 20, 30])
  })

  it('draws an SVG, without the files that it points to', async () => {
    const red = pathToFileURL(join(scratch({ 'red.png': await png('red') }), 'red.png'))
    const svg = `<svg width="40" height="20"><rect width="40" height="20" fill="blue"/><image href="${red}" width="40" height="20"/></svg>`
    const kit = await setupApi({ 'a.md': svg })
    await kit.publish()
    expect((await sharp(kit.images()[0]).stats()).channels.map(({ max }) => max).slice(0, 3)).toEqual([0, 0, 255])
    expect([(await infoOf(kit.images()[0])).width, kit.page()('img').css('width')]).toEqual([120, '40px'])
  })

  it('shrinks a 3 MB picture below 1 MB and keeps its shape', async () => {
    const { bytes } = await publishOne(await noise(1400, 700).png().toBuffer())
    const { width, height } = await infoOf(bytes)
    expect(bytes.length).toBeLessThan(1e6)
    expect([width > 1000, width / height]).toEqual([true, 2])
  })

  it('turns a photo upright and strips where it was taken', async () => {
    const photo = picture()
      .jpeg()
      .withExif({ IFD3: { GPSLatitudeRef: 'N' } })
      .withMetadata({ orientation: 6 })
    const info = await infoOf((await publishOne(await photo.toBuffer())).bytes)
    expect([info.width, info.height, info.exif]).toEqual([120, 240, undefined])
  })

  it.each(['gif', 'webp'])('keeps a %s moving, with a still for the cover', async (format) => {
    const frames = sharp([blue, await png('red')], { join: { animated: true } })
    const { kit, bytes } = await publishOne(await frames.toFormat(format).toBuffer())
    expect(await infoOf(bytes)).toMatchObject({ format: 'gif', pages: 2 })
    expect(await infoOf(kit.cover())).toMatchObject({ format: 'png', height: 120 })
  })

  it('reports every bad image before it sends anything', async () => {
    const cut = (await noise(100, 100).png().toBuffer()).subarray(0, 9000)
    const files = { 'ok.png': blue, 'cut.png': cut, 'text.png': 'not a picture, only a few words', 'empty.png': '' }
    const kit = await setupApi({
      'a.md': ['gone.png', ...Object.keys(files)].map((name) => `![](${name})`).join(''),
      ...files,
    })
    const { error } = await kit.publish()
    expect(error.message.match(/(?<=The image )\S+/g)).toEqual(['gone.png', 'cut.png', 'text.png', 'empty.png'])
    expect(kit.api.calls).toEqual([])
  })
})

describe('the cover', () => {
  it('is the argument, else the first real image, else a plain one', async () => {
    const red = await png('red')
    const files = {
      'd/a.md': '![](icon.png)![](p.png)',
      'd/icon.png': await png('red', 80, 20),
      'd/p.png': blue,
      'c.png': red,
      'b.md': '文',
    }
    const kit = await setupApi(files)
    await kit.publish({ markdownPath: 'd/a.md', coverImage: 'c.png' })
    expect(kit.cover()).toEqual(red)
    await kit.publish({ markdownPath: 'd/a.md', coverImage: '' })
    expect(kit.cover()).toEqual(blue)
    expect(kit.draft()).toMatchObject({ pic_crop_1_1: '0.25_0_0.75_1', pic_crop_235_1: '0_0.074468_1_0.925532' })
    await kit.publish({ markdownPath: 'b.md' })
    expect(await infoOf(kit.cover())).toMatchObject({ width: 900, height: 384 })
  })
})

describe('remote images', () => {
  async function startHost() {
    const requests = []
    const url = await serve(({ url, response }) => {
      requests.push(url.pathname)
      if (url.pathname === '/moved') return response.writeHead(302, { location: url.searchParams.get('to') }).end()
      if (url.pathname === '/loop') return response.writeHead(302, { location: '/loop' }).end()
      if (url.pathname === '/slow') return response.write('x')
      if (url.pathname === '/endless') return response.write(Buffer.alloc(200_000))
      return url.pathname === '/p' ? response.end(blue) : response.writeHead(404).end()
    })
    return { url, requests }
  }
  const allowed = { allowPrivateAddresses: ['127.0.0.1'] }

  it('are rehosted, through redirects', async () => {
    const host = await startHost()
    const kit = await setupApi({ 'a.md': `![](${host.url}/moved?to=/p)` }, allowed)
    await kit.publish()
    expect(kit.images()).toEqual([blue])
  })

  it('are refused at a private address, by number, by name or after a redirect', async () => {
    const host = await startHost()
    const named = host.url.replace('127.0.0.1', 'localhost')
    const kit = await setupApi({ 'a.md': `![](${host.url}/p) ![](${named}/p)` })
    expect((await kit.publish()).text.match(/is a private address/g)).toHaveLength(2)
    expect(host.requests).toEqual([])

    const redirected = await setupApi(
      { 'a.md': `![](${named}/moved?to=${host.url}/p)` },
      { allowPrivateAddresses: ['localhost'] },
    )
    expect((await redirected.publish()).text).toContain('127.0.0.1 is a private address')
    expect(host.requests).toEqual(['/moved'])
  })

  it.each([
    ['/slow', 'did not arrive', { imageTimeoutMs: 100 }],
    ['/endless', 'larger than', { maxImageBytes: 100_000 }],
    ['/loop', 'redirects more than', {}],
    ['/gone?signature=hidden', 'answered 404', {}],
  ])('fail clearly at %s', async (path, message, config) => {
    const kit = await setupApi({ 'a.md': `![](${(await startHost()).url}${path})` }, { ...allowed, ...config })
    const { text } = await kit.publish()
    expect(text).toContain(message)
    expect(text).not.toContain('hidden')
  })

  it('are fetched for a preview only with approval', async () => {
    const host = await startHost()
    const kit = await setup({ 'a.md': `![](${host.url}/p)` }, allowed, [false, true])
    expect((await kit.preview()).warnings).toEqual([expect.stringContaining('not approved')])
    expect(host.requests).toEqual([])
    expect(kit.asked[0].reason).toContain(new URL(host.url).host)
    expect((await kit.preview()).html).toContain(blue.toString('base64'))
  })

  it('count as public only in the global ranges', () => {
    const closed =
      '0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.1.1 172.16.0.1 192.168.1.1 198.18.0.1 224.0.0.1 255.255.255.255'
    const closed6 = ':: ::1 ::7f00:1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: fc00::1 fe80::1 fec0::1'
    expect(`${closed} ${closed6}`.split(' ').filter((address) => mayFetchFrom('host', address, []))).toEqual([])
    expect(['1.2.3.4', '::ffff:1.2.3.4', '2400:1::1'].map((address) => mayFetchFrom('host', address, []))).toEqual([
      true,
      true,
      true,
    ])
    expect(
      ['198.19.0.1', '10.0.0.1', '::1'].map((address) => mayFetchFrom('host', address, ['198.18.0.0/15'])),
    ).toEqual([true, false, false])
  })
})

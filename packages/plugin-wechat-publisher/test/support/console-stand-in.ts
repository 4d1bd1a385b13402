import { randomInt, randomUUID } from 'node:crypto'
import jsQR from 'jsqr'
import sharp from 'sharp'
import { renderSVG } from 'uqr'
import { filterContent, formOf, inspectUpload, length, Script, serve } from './server.ts'

/** Containers often cannot run Chromium's sandbox, and these tests open only their own pages. */
export const browserArgs = ['--no-sandbox']

const OK = { base_resp: { ret: 0, err_msg: 'ok' } }
const refusal = (ret) => ({ base_resp: { ret, err_msg: ret === 200003 ? 'invalid session' : 'refused' } })

const LOGIN_PAGE = `<!doctype html><meta charset="utf-8"><script>
window.wx = { commonData: { data: { t: '' } } }
addEventListener('DOMContentLoaded', async () => {
  const { uuid } = await (await fetch('/cgi-bin/bizlogin?action=startlogin', { method: 'POST' })).json()
  document.querySelector('img').src = '/cgi-bin/scanloginqrcode?action=getqrcode&uuid=' + uuid
  for (;;) {
    const { status } = await (await fetch('/cgi-bin/scanloginqrcode?action=ask&uuid=' + uuid)).json()
    if (status === 2 || status === 3) return
    if (status === 1) break
    await new Promise((resolve) => setTimeout(resolve, 50))
  }
  location = (await (await fetch('/cgi-bin/bizlogin?action=login&uuid=' + uuid, { method: 'POST' })).json()).redirect_url
})
</script><img class="login__type__container__scan__qrcode" width="140" height="140">`

/** What a phone reads from a picture of a code. */
export async function readPicture(dataUrl) {
  const image = sharp(Buffer.from(dataUrl.split(',')[1], 'base64'))
  const { data, info } = await image.ensureAlpha().raw().toBuffer({ resolveWithObject: true })
  return jsQR(new Uint8ClampedArray(data), info.width, info.height)?.data
}

/** What a phone reads from a code drawn in block characters, among other lines of a terminal. */
export function readText(text) {
  const lines = text.match(/[█▀▄][█▀▄ ]{20,}/g) ?? []
  const rows = lines.flatMap((line) =>
    ['█▀', '█▄'].map((lit) => [...line].map((cell) => (lit.includes(cell) ? 255 : 0))),
  )
  const pixels = rows.flatMap((row) => Array(4).fill(row.flatMap((light) => Array(4).fill([light, light, light, 255]))))
  const isWhole = rows.length && rows.every((row) => row.length === rows[0].length)
  return isWhole ? jsQR(new Uint8ClampedArray(pixels.flat(2)), rows[0].length * 4, rows.length * 4)?.data : undefined
}

/** The web console: its QR login, and the endpoints that its editor calls. */
export async function startConsole() {
  const codes = new Map()
  const site = Object.assign(new Script(), {
    sessions: new Map(),
    hosted: new Map(),
    drafts: new Map(),
    /** How many listings pass before a save shows in one. */
    lag: 1,
    /** Whether it has the older listing, the only one with revisions. */
    listsRevisions: true,
    scan: (code, user = 'gh_one') => codes.set(code.split('=').at(-1), { statuses: [4, 1], user }),
    expireCode: (code) => codes.set(code.split('=').at(-1), { statuses: [2] }),
    /** Saves a change as the owner would in the editor. */
    edit: (id, fields) => Object.assign(site.drafts.get(id), fields, { data_seq: nextRevision() }),
  })
  let revision = 4_000_000_000_000_000_000n
  const nextRevision = () => String(++revision)
  let lastId = 100_000_000
  const host = (bytes) => {
    const url = `https://mmbiz.qpic.cn/mmbiz_png/${randomUUID()}/0?wx_fmt=png`
    site.hosted.set(url, bytes)
    return url
  }

  const endpoints = {
    async filetransfer({ query, form, session }) {
      if (query.ticket !== session.ticket || query.ticket_id !== session.user) return refusal(200002)
      const { bytes, format, isTruthful } = await inspectUpload(form.file)
      if (!isTruthful || form.type !== `image/${format}` || Number(form.size) !== bytes.length) return refusal(200002)
      return { ...OK, cdn_url: host(bytes), content: String(randomInt(1e8)) }
    },
    cropimage({ form }) {
      const corners = [0, 1].flatMap((size) => ['x1', 'y1', 'x2', 'y2'].map((at) => Number(form[`size${size}_${at}`])))
      if (!site.hosted.has(form.imgurl) || !corners.every((at) => at >= 0 && at <= 1)) return refusal(200002)
      return {
        ...OK,
        result: [0, 1].map(() => ({ cdnurl: host(site.hosted.get(form.imgurl)), file_id: randomInt(1e8) })),
      }
    },
    operate_appmsg({ query, form, session, request }) {
      if (!request.headers.referer?.includes('appmsg_edit') || form.count !== '1' || !form.title0)
        return refusal(200002)
      if (length(form.title0) > 64) return refusal(64702)
      if (length(form.digest0) > 120) return refusal(64703)
      if (Buffer.byteLength(form.content0) >= 2 ** 20) return refusal(64705)
      const content0 = filterContent(form.content0, site.hosted)
      if (content0 === undefined) return { ...OK, ret: '64507' }
      const id = query.sub === 'update' ? Number(form.AppMsgId) : ++lastId
      const earlier = site.drafts.get(id)
      if (query.sub === 'update' && earlier?.user !== session.user) return refusal(320001)
      if (earlier && earlier.data_seq !== form.data_seq) return refusal(64515)
      const data_seq = nextRevision()
      site.drafts.set(id, { ...form, content0, data_seq, id, user: session.user, hiddenFor: earlier ? 0 : site.lag })
      return { ...OK, ret: '0', appMsgId: id, data_seq, filter_content_html: [{ content: content0 }] }
    },
    appmsg({ query, session }) {
      const all = [...site.drafts.values()].filter((draft) => draft.user === session.user && draft.hiddenFor-- <= 0)
      const page = all.reverse().slice(Number(query.begin), Number(query.begin) + Number(query.count))
      if (query.action === 'list' && !site.listsRevisions) return refusal(200002)
      if (query.action === 'list')
        return { ...OK, app_msg_info: { item: page.map(({ id, data_seq }) => ({ app_id: id, data_seq })) } }
      const listed = ({ id, title0, cdn_url0 }) => ({
        appmsgid: id,
        title: title0.replaceAll('&', '&amp;'),
        cover: cdn_url0,
      })
      return { ...OK, app_msg_list: page.map(listed) }
    },
  }

  const url = await serve(async ({ request, response, body, url }) => {
    const query = Object.fromEntries(url.searchParams)
    const endpoint = url.pathname.replace('/cgi-bin/', '')
    const cookie = /slave_sid=([\w-]+)/.exec(request.headers.cookie ?? '')?.[1]
    const session = site.sessions.get(cookie)
    const send = (type, data) => response.setHeader('content-type', type).end(data)
    const json = (value) => send('application/json', JSON.stringify(value))
    const home = ({ token }) => `/cgi-bin/home?t=home/index&lang=zh_CN&token=${token}`
    const code = codes.get(query.uuid)

    if (endpoints[endpoint]) {
      const form = body.length ? Object.fromEntries(await formOf(request, body)) : {}
      const act = () => {
        if (!site.sessions.has(cookie)) return refusal(200003)
        return query.token === session.token ? endpoints[endpoint]({ query, form, session, request }) : refusal(200040)
      }
      return site.answer(endpoint, response, act, refusal)
    }
    if (query.action === 'startlogin') return json({ uuid: randomUUID() })
    if (query.action === 'getqrcode') {
      const svg = renderSVG(`https://mp.weixin.qq.com/wap/loginauthqrcode?ticket=${query.uuid}`)
      return send('image/jpeg', await sharp(Buffer.from(svg)).jpeg().toBuffer())
    }
    if (query.action === 'ask')
      return json({ status: code?.statuses[code.statuses.length > 1 ? 'shift' : 'at'](0) ?? 0 })
    if (query.action === 'login' && code?.user) {
      const [id, token] = [randomUUID(), String(randomInt(1e9, 2e9))]
      site.sessions.set(id, { user: code.user, token, ticket: randomUUID() })
      response.setHeader('set-cookie', `slave_sid=${id}; Path=/; HttpOnly; Max-Age=288000`)
      return json({ ...OK, redirect_url: home({ token }) })
    }
    if (!session) return send('text/html', LOGIN_PAGE)
    if (endpoint !== 'home') return response.writeHead(302, { location: home(session) }).end()
    const data = {
      t: session.token,
      ticket: session.ticket,
      user_name: session.user,
      nick_name: `测试号 ${session.user}`,
      time: 1,
    }
    return send('text/html; charset=utf-8', `<script>window.wx = ${JSON.stringify({ commonData: { data } })}</script>`)
  })
  return Object.assign(site, { config: { mode: 'browser', consoleBaseURL: url, browserArgs } })
}

import { randomUUID } from 'node:crypto'
import { filterContent, formOf, inspectUpload, length, Script, serve } from './server.ts'

export const SECRET = 'f00dfacec0ffee5ec2e7f00dfacec0de'

const refusal = (errcode) => ({
  errcode,
  errmsg:
    errcode === 40164
      ? 'invalid ip 192.0.2.1 ipv6 ::ffff:192.0.2.1, not in whitelist rid: 1'
      : `refused by the stand-in rid: 1`,
})

/** WeChat's API, with its limits and its error codes. Every AppID that starts with `wx` is an account of its own. */
export async function startApi() {
  const api = Object.assign(new Script(), {
    tokens: new Map(),
    expiresIn: 7200,
    hosted: new Map(),
    materials: new Map(),
    drafts: new Map(),
    published: [],
    /** What each poll of a publication reports. The last one stays. */
    statuses: [1, 1, 0],
  })

  const upload = async ({ request, body }, formats, maxBytes) => {
    if (!request.headers['content-length'] || body.includes('filename*=')) return refusal(41005)
    const file = (await formOf(request, body)).get('media')
    if (!file || /[^ -~]/.test(file.name)) return refusal(41005)
    const { bytes, format, isTruthful } = await inspectUpload(file)
    if (!formats.includes(format)) return refusal(40005)
    if (!isTruthful) return refusal(40137)
    if (bytes.length >= maxBytes) return refusal(40009)
    const url = `http://mmbiz.qpic.cn/mmbiz_${format}/${randomUUID()}/0?wx_fmt=${format}&from=appmsg`
    api.hosted.set(url, bytes)
    return { url }
  }

  const store = (id, article, appid) => {
    if (!article?.title || !article.content) return refusal(44003)
    if (length(article.title) > 64) return refusal(45003)
    if (length(article.author) > 16) return refusal(45110)
    if (length(article.digest) > 120) return refusal(45004)
    if (Buffer.byteLength(article.content) >= 2 ** 20) return refusal(45002)
    if (api.materials.get(article.thumb_media_id)?.appid !== appid) return refusal(40007)
    const content = filterContent(article.content, api.hosted)
    if (content === undefined) return refusal(45166)
    api.drafts.set(id, { ...article, content, appid })
    return undefined
  }
  const shown = ({ appid, content, ...article }) => ({
    ...article,
    content: content.replaceAll(' src=', ' data-src='),
    url: `http://mp.weixin.qq.com/s?tempkey=${randomUUID()}`,
  })

  const endpoints = {
    stable_token({ json: { appid, secret } }) {
      if (!appid) return refusal(41002)
      if (!appid.startsWith('wx')) return refusal(40013)
      if (secret !== SECRET) return refusal(40125)
      const token = [...api.tokens].find(([, owner]) => owner === appid)?.[0] ?? `TOKEN${randomUUID()}`
      api.tokens.set(token, appid)
      return { access_token: token, expires_in: api.expiresIn }
    },
    'media/uploadimg': (sent) => upload(sent, ['jpeg', 'png'], 2 ** 20),
    async 'material/add_material'(sent) {
      if (sent.url.searchParams.get('type') !== 'image') return refusal(40004)
      const reply = await upload(sent, ['jpeg', 'png', 'gif'], 10 * 2 ** 20)
      if (reply.errcode) return reply
      const id = randomUUID()
      api.materials.set(id, { appid: sent.appid, bytes: api.hosted.get(reply.url) })
      return { media_id: id, ...reply }
    },
    'draft/add'({ json, appid }) {
      const id = randomUUID()
      return store(id, json.articles?.[0], appid) ?? { media_id: id }
    },
    'draft/update': ({ json, draft, appid }) =>
      draft ? (store(json.media_id, json.index === 0 && json.articles, appid) ?? { errcode: 0 }) : refusal(40007),
    'draft/get': ({ draft }) => (draft ? { news_item: [shown(draft)] } : refusal(40007)),
    'draft/batchget'({ json: { offset, count }, appid }) {
      if (!(count >= 1 && count <= 20)) return refusal(40118)
      const all = [...api.drafts].filter(([, draft]) => draft.appid === appid).reverse()
      const item = all
        .slice(offset, offset + count)
        .map(([id, draft]) => ({ media_id: id, content: { news_item: [shown(draft)] } }))
      return { total_count: all.length, item_count: item.length, item }
    },
    'freepublish/submit'({ json, draft }) {
      if (!draft) return refusal(40007)
      api.published.push(draft)
      if (api.statuses.at(-1) < 2) api.drafts.delete(json.media_id)
      return { errcode: 0, publish_id: 2247483000 + api.published.length }
    },
    'freepublish/get'({ json }) {
      if (!api.published[json.publish_id - 2247483001]) return refusal(40007)
      const status = api.statuses.length > 1 ? api.statuses.shift() : api.statuses[0]
      const detail = { item: [{ article_url: 'https://mp.weixin.qq.com/s/published' }] }
      return { publish_status: status, ...(status === 0 && { article_detail: detail }) }
    },
  }

  const url = await serve((sent) => {
    const endpoint = sent.url.pathname.replace('/cgi-bin/', '')
    const act = () => {
      const appid = api.tokens.get(sent.url.searchParams.get('access_token'))
      if (!appid && endpoint !== 'stable_token') return refusal(40001)
      // WeChat stores \uXXXX escapes as they are written.
      const json = sent.body[0] === 0x7b ? JSON.parse(sent.body.toString().replace(/(?<!\\)\\u/g, '\\\\u')) : {}
      const draft = api.drafts.get(json.media_id)
      return endpoints[endpoint]({ ...sent, json, appid, draft: draft?.appid === appid ? draft : undefined })
    }
    return api.answer(endpoint, sent.response, act, refusal)
  })
  return Object.assign(api, { config: { mode: 'api', apiBaseURL: url, appId: 'wx1', appSecret: SECRET } })
}

import { ToolError } from '@x/dsh-tools'

const BAD_SECRET = 'WeChat refused the AppSecret. Check appSecret, or WECHAT_APP_SECRET.'
const BAD_ID = 'WeChat does not know this AppID. Check appId, or WECHAT_APP_ID.'

const ADVICE: [errcodes: number[], code: string, advice: string][] = [
  [[-1], 'WECHAT_BUSY', 'WeChat is busy. Try again in a few minutes.'],
  [
    [40001, 40014, 42001],
    'TOKEN_REFUSED',
    'WeChat refused a fresh access token. Another program may keep replacing it.',
  ],
  [[40013, 41002], 'BAD_CREDENTIALS', BAD_ID],
  [[40125, 41004], 'BAD_CREDENTIALS', BAD_SECRET],
  [[45009], 'QUOTA', "The account has used up today's API quota. Try again tomorrow."],
  [[45011], 'RATE_LIMITED', 'The account is making too many API calls a minute. Try again later.'],
  [
    [48001],
    'API_UNAUTHORIZED',
    'This account may not use that API. Set mode: browser, which works for every kind of account.',
  ],
  [[40007], 'BAD_MEDIA_ID', 'WeChat does not know the cover or the draft.'],
  [[40005, 40137], 'IMAGE_REFUSED', "WeChat refused the image's type."],
  [[40006, 40009, 45001], 'IMAGE_REFUSED', "WeChat refused the image's size."],
  [[41005], 'WECHAT_REFUSED', 'The image did not reach WeChat. A proxy may be changing uploads.'],
  [[44003], 'WECHAT_REFUSED', 'The article reached WeChat empty or malformed. A proxy may be changing requests.'],
  [
    [45002],
    'INVALID_ARTICLE',
    'The body is too long for WeChat. Its API documents a limit of 20,000 characters of HTML, and styles, code colours and formulas count, so a short article can exceed it. Split the article, or set mode: browser.',
  ],
  [[45003], 'INVALID_ARTICLE', 'The title is too long for WeChat. Shorten it to 32 characters.'],
  [[45004], 'INVALID_ARTICLE', 'The digest is too long for WeChat. Shorten it.'],
  [[45110], 'INVALID_ARTICLE', 'The author is too long for WeChat. Shorten it.'],
  [[45166], 'INVALID_ARTICLE', 'WeChat refused the body, most often for a link. Check its links to mp.weixin.qq.com.'],
  [[53503], 'PUBLISH_FAILED', "The draft failed WeChat's check before publishing. Open it in the console to see why."],
  [[53504], 'PUBLISH_FAILED', 'WeChat lets this draft be published only from the console, at mp.weixin.qq.com.'],
  [
    [53505],
    'PUBLISH_FAILED',
    'WeChat wants this draft saved by hand first. Open it in the console, save it, and publish it there.',
  ],
]

/** What a failed API call means, and what to do about it. */
export function apiError(path: string, errcode: number, errmsg = ''): ToolError {
  const [code, advice] = explain(path, errcode, errmsg)
  return new ToolError(code, `${advice} (${path}: ${errcode} ${errmsg})`)
}

function explain(path: string, errcode: number, errmsg: string): [code: string, advice: string] {
  if (errcode === 40001 && path === 'stable_token') return ['BAD_CREDENTIALS', BAD_SECRET]
  if (errcode === 40164) {
    const address = /invalid ip ([\da-f.:]+)/i.exec(errmsg)?.[1] ?? "this machine's public address"
    return ['IP_NOT_ALLOWED', `Add ${address} to the account's IP allowlist (IP白名单), or set mode: browser.`]
  }
  if (errcode === 48001 && path.startsWith('freepublish/'))
    return [
      'API_UNAUTHORIZED',
      "This account may not publish through the API. As in browser mode, the last step needs the owner's scan in the console.",
    ]
  const [, code = 'WECHAT_REFUSED', advice = 'WeChat refused the request.'] =
    ADVICE.find(([errcodes]) => errcodes.includes(errcode)) ?? []
  return [code, advice]
}

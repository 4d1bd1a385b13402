import { ToolError } from '@x/dsh-tools'

const ADVICE: [rets: number[], code: string, advice: string][] = [
  [[200003, 200040], 'LOGIN_REQUIRED', 'The console does not accept the login.'],
  [
    [-6, -8],
    'CAPTCHA',
    'WeChat wants a person to solve a captcha. Save any draft by hand at mp.weixin.qq.com, then try again.',
  ],
  [[-1, -5, -206], 'WECHAT_BUSY', 'The console is having trouble. Try again in a few minutes.'],
  [
    [-2, 200002],
    'WECHAT_REFUSED',
    'The console did not understand the request. Its endpoints are undocumented and may have changed.',
  ],
  [
    [412, 64506, 64507, 64562],
    'INVALID_ARTICLE',
    'WeChat refused a link. Check the source URL and the links to mp.weixin.qq.com.',
  ],
  [[64702], 'INVALID_ARTICLE', 'The title is too long for WeChat. Shorten it.'],
  [[64703], 'INVALID_ARTICLE', 'The digest is too long for WeChat. Shorten it.'],
  [[-99, 64705], 'INVALID_ARTICLE', 'The body is too long for WeChat. Split the article in two.'],
  [[64515], 'DRAFT_EDITED', 'The draft was edited.'],
  [[320001], 'DRAFT_GONE', 'The draft is gone.'],
  [[10806, 10807], 'INVALID_ARTICLE', "WeChat's content rules refuse the article."],
  [[220001, 220002], 'QUOTA', "The account's library (素材库) is full. Delete something from it."],
]

/** What a refusal by the console means, and what to do about it. */
export function consoleError(path: string, ret: number, detail = ''): ToolError {
  const known = ADVICE.find(([rets]) => rets.includes(ret))
  return new ToolError(
    known?.[1] ?? 'WECHAT_REFUSED',
    `${known?.[2] ?? 'The console refused the request.'} (${path}: ${ret} ${detail})`,
  )
}

import Schema from '@deepseek-ai/schemastery'

export const THEME_NAMES = ['jade', 'ink', 'slate'] as const
export type ThemeName = (typeof THEME_NAMES)[number]
export type Mode = 'browser' | 'api'

export interface Settings {
  mode: Mode
  appId?: string
  appSecret?: string
  author: string
  theme: ThemeName
  customCss?: string
  comments: 'off' | 'followers' | 'everyone'
  profile: string
  browserPath?: string
  browserArgs: string[]
  headless: boolean
  allowPrivateAddresses: string[]
  maxImageBytes: number
  imageTimeoutMs: number
  requestTimeoutMs: number
  loginTimeoutMs: number
  pollMs: number
  apiBaseURL: string
  consoleBaseURL: string
}

export type Config = Partial<Settings>

const positive = (fallback: number): Schema<number> => Schema.natural().min(1).default(fallback)
const address = (fallback: string): Schema<string> =>
  Schema.string()
    .pattern(/^https?:\/\/\S+$/)
    .default(fallback)

export const Config = Schema.object({
  mode: Schema.union(['browser', 'api']).default('browser'),
  appId: Schema.string().description('Default: WECHAT_APP_ID.'),
  appSecret: Schema.string().role('secret').description('Default: WECHAT_APP_SECRET.'),
  author: Schema.string().default('').description('For articles that name none.'),
  theme: Schema.union(THEME_NAMES).default('jade'),
  customCss: Schema.string().description('A CSS file to apply after the theme.'),
  comments: Schema.union(['off', 'followers', 'everyone']).default('off'),
  profile: Schema.string()
    .pattern(/^[\p{L}\p{N}_-]+$/u)
    .default('default')
    .description('Each name keeps a login of its own.'),
  browserPath: Schema.string().description('Default: the installed Chrome, Edge or Chromium.'),
  browserArgs: Schema.array(Schema.string()),
  headless: Schema.boolean().default(true),
  allowPrivateAddresses: Schema.array(Schema.string()).description('Hosts and CIDR ranges that may serve images.'),
  maxImageBytes: positive(30 * 2 ** 20),
  imageTimeoutMs: positive(30_000),
  requestTimeoutMs: positive(60_000),
  loginTimeoutMs: positive(300_000),
  pollMs: positive(1000).description('The unit of every wait between requests.'),
  apiBaseURL: address('https://api.weixin.qq.com'),
  consoleBaseURL: address('https://mp.weixin.qq.com'),
}) as Schema<Config, Settings>

import { mkdirSync } from 'node:fs'
import { type ToolContext, ToolError } from '@x/dsh-tools'
import { dataPath } from '@x/storage'
import { chromium, type Page } from 'playwright-core'
import type { Settings } from '../config.ts'
import { refusalOf } from '../publish/delivery.ts'
import { pause } from '../waiting.ts'
import { consoleError } from './errors.ts'
import { closeOnAbort, launchOptions, reasonOf } from './launch.ts'
import { type Login, logIn } from './login.ts'

export type Fields = Record<string, string | number>

export interface ConsoleRequest {
  query: Fields
  /** Makes it a POST. */
  form?: Fields
  file?: { name: string; mimeType: string; buffer: Buffer }
  /** It is not sent again if it may have taken effect. */
  once?: boolean
}

type Reply = { ret?: string | number; base_resp?: { ret?: string | number; err_msg?: string } }

/** A login to the console, kept in a private profile, with which the console's own endpoints are called. */
export class ConsoleTab {
  login!: Login

  private constructor(
    private readonly page: Page,
    readonly close: () => Promise<void>,
    private readonly settings: Settings,
    private readonly call: ToolContext,
    private readonly secrets: Set<string>,
  ) {}

  static async open(settings: Settings, call: ToolContext, secrets: Set<string>): Promise<ConsoleTab> {
    const profile = dataPath('wechat', 'profiles', settings.profile)
    mkdirSync(profile, { recursive: true, mode: 0o700 })
    call.progress('Opening the console')
    const browser = await chromium
      .launchPersistentContext(profile, { ...launchOptions(settings), locale: 'zh-CN', deviceScaleFactor: 2 })
      .catch((error) => {
        const hint =
          /sandbox/i.test(String(error)) && process.getuid?.() !== 0
            ? ' Where its sandbox cannot run, set browserArgs: [--no-sandbox].'
            : ''
        throw new Error(`The browser did not start: ${reasonOf(error)}.${hint}`)
      })
    const close = closeOnAbort(browser, call.signal)
    try {
      const tab = new ConsoleTab(browser.pages()[0] ?? (await browser.newPage()), close, settings, call, secrets)
      await tab.logIn()
      return tab
    } catch (error) {
      await close()
      throw error
    }
  }

  /** `build` runs for each try, since a new login brings a new ticket. */
  async request<T>(path: string, build: (login: Login) => ConsoleRequest): Promise<T> {
    const waits: Record<string, number[]> = { LOGIN_REQUIRED: [0], WECHAT_BUSY: [1, 2, 4] }
    for (;;) {
      const request = build(this.login)
      try {
        return await this.send<T>(path, request)
      } catch (error) {
        const refusal = refusalOf(error) ?? ''
        const wait = request.once && refusal === 'WECHAT_BUSY' ? undefined : waits[refusal]?.shift()
        if (wait === undefined) throw error
        await (wait ? pause(wait * this.settings.pollMs, this.call.signal) : this.logIn())
      }
    }
  }

  private async logIn(): Promise<void> {
    const login = await logIn(this.page, this.settings, this.call)
    this.secrets.add(login.token).add(login.ticket)
    if (this.login && login.userName !== this.login.userName)
      throw new ToolError(
        'ACCOUNT_CHANGED',
        `The login changed from ${this.login.nickName} to ${login.nickName} midway, so the article was not sent there.`,
      )
    this.login = login
  }

  /**
   * Sends with the page's cookies, but not through the page: a browser repeats a POST unasked when a connection
   * drops, and that would add a second draft.
   */
  private async send<T>(path: string, { query, form, file }: ConsoleRequest): Promise<T> {
    const { origin } = new URL(this.settings.consoleBaseURL)
    const common = { token: this.login.token, lang: 'zh_CN', f: 'json' }
    const editor = `${origin}/cgi-bin/appmsg?t=media/appmsg_edit_v2&action=edit&isNew=1&type=77&token=${common.token}&lang=zh_CN`
    let reply: T & Reply
    try {
      const response = await this.page.request.fetch(`${origin}/cgi-bin/${path}`, {
        method: form ? 'POST' : 'GET',
        params: { ...query, ...common },
        headers: { referer: editor, 'x-requested-with': 'XMLHttpRequest', ...(form && { origin }) },
        ...(file
          ? { multipart: { ...form, file } }
          : { form: form && { ...form, ...common, ajax: 1, random: Math.random() } }),
        timeout: this.settings.requestTimeoutMs,
        maxRedirects: 0,
      })
      if (!response.ok()) throw new Error(`HTTP ${response.status()}`)
      // A revision may be a number with more digits than a double holds.
      reply = JSON.parse((await response.text()).replace(/("data_seq"\s*:\s*)(\d+)/g, '$1"$2"'))
    } catch (error) {
      throw new Error(
        `The console did not answer ${path}: ${error instanceof SyntaxError ? 'its reply is not JSON' : reasonOf(error)}.`,
      )
    }
    const ret = Number(reply.base_resp?.ret ?? 0) || Number(reply.ret ?? 0)
    if (ret) throw consoleError(path, ret, reply.base_resp?.err_msg)
    return reply
  }
}

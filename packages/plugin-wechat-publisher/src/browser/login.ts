import { type Progress, type ToolContext, ToolError } from '@x/dsh-tools'
import jsQR from 'jsqr'
import type { Page, Response } from 'playwright-core'
import sharp from 'sharp'
import { renderUnicodeCompact } from 'uqr'
import type { Settings } from '../config.ts'
import { offTheClock } from '../publish/turn.ts'
import { poll } from '../waiting.ts'
import { reasonOf } from './launch.ts'

export interface Login {
  token: string
  ticket: string
  userName: string
  nickName: string
  time: string
}

declare const window: { wx?: { commonData?: { data?: Record<string, string | number | undefined> } } }

const QR_CODE = '.login__type__container__scan__qrcode'
const SCANNED = 4
const EXPIRED = [2, 3]

/** Opens the console. If the profile's login has expired, shows the QR code and waits for a scan. */
export async function logIn(page: Page, settings: Settings, call: ToolContext): Promise<Login> {
  const open = (): Promise<unknown> =>
    page
      .goto(settings.consoleBaseURL, { waitUntil: 'domcontentloaded', timeout: settings.requestTimeoutMs })
      .catch((error) => {
        throw new Error(`The console cannot be opened: ${reasonOf(error)}.`)
      })
  let status: number | undefined
  let shown: string | undefined
  let lastSeen: string | undefined
  const noteStatus = async (response: Response): Promise<void> => {
    if (!/\/scanloginqrcode\?.*action=ask/.test(response.url())) return
    const reply = await response.json().catch(() => undefined)
    if (reply?.status === SCANNED && status !== SCANNED) call.progress('Scanned. Confirm the login on your phone')
    status = reply?.status
  }
  const look = async (): Promise<Login | undefined> => {
    if (page.isClosed()) throw new ToolError('LOGIN_REQUIRED', 'The browser was closed before the login.')
    if (status !== undefined && EXPIRED.includes(status)) {
      status = undefined
      await open()
    }
    // Either read fails while the page is moving on, and the next look sees where it went.
    const login = await readLogin(page).catch(() => undefined)
    const code = login || status === SCANNED ? undefined : await readCode(page).catch(() => undefined)
    const identity = code?.textImage ?? code?.image
    // A picture that does not decode may have been taken as the page moved on, so it must hold still first.
    const isSteady = code?.textImage !== undefined || identity === lastSeen
    lastSeen = identity
    if (code && isSteady && identity !== shown) {
      shown = identity
      call.progress(code)
    }
    return login
  }

  page.on('response', noteStatus)
  try {
    await open()
    const pace = { everyMs: settings.pollMs / 2, until: Date.now() + settings.loginTimeoutMs, signal: call.signal }
    const login = await offTheClock(call, () => poll(look, pace))
    if (!login) {
      const why = shown
        ? 'Nobody scanned the login code'
        : 'The console showed no login code (set headless: false to see its page)'
      throw new ToolError(
        'LOGIN_REQUIRED',
        `${why} within ${settings.loginTimeoutMs / 1000} s. Call again for a new code.`,
      )
    }
    call.progress(`Logged in as ${login.nickName}`)
    return login
  } finally {
    page.off('response', noteStatus)
  }
}

async function readLogin(page: Page): Promise<Login | undefined> {
  const data = await page.evaluate(() => {
    const { t, ticket, user_name, nick_name, time } = window.wx?.commonData?.data ?? {}
    return [t, ticket, user_name, nick_name, time].map((value) => String(value ?? ''))
  })
  const [token, ticket = '', userName, nickName, time = ''] = data
  return token && userName ? { token, ticket, userName, nickName: nickName || userName, time } : undefined
}

/** The code as a picture, and drawn again in text for a terminal. */
async function readCode(page: Page): Promise<Progress | undefined> {
  const code = page.locator(QR_CODE).first()
  const isLoaded = (image: object): boolean => !('naturalWidth' in image) || image.naturalWidth !== 0
  if (!(await code.isVisible()) || !(await code.evaluate(isLoaded, undefined, { timeout: 1000 }))) return undefined
  const margin = { top: 24, bottom: 24, left: 24, right: 24, background: '#fff' }
  const picture = await sharp(await code.screenshot({ timeout: 5000 }))
    .extend(margin)
    .png()
    .toBuffer()
  const { data, info } = await sharp(picture).ensureAlpha().raw().toBuffer({ resolveWithObject: true })
  const text = jsQR.default(new Uint8ClampedArray(data), info.width, info.height)?.data
  return {
    message: `Scan this code with WeChat to log in${text ? '' : '. In a terminal, set headless: false to see it'}`,
    image: `data:image/png;base64,${picture.toString('base64')}`,
    ...(text && { textImage: renderUnicodeCompact(text, { border: 2 }) }),
  }
}

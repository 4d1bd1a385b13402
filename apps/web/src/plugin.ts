import type { Context } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import { type Door, openDoor } from '@x/door'
import { messageOf, type User } from '@x/dsh-tools'
import { createApp } from './app.ts'

export interface WebConfig {
  /** 0 picks a free port. Default: 3080. */
  port?: number
  /** Whom lists, calls and turns run as, until "Run as" names another. */
  user?: User
  /** The file of eval cases that the page runs, and saves chat turns to. */
  cases?: string
}

/** `ctx.web` */
export interface WebServer extends Pick<Door, 'url' | 'link' | 'token'> {
  /** Shows the page in the person's browser. Where there is none, the link is still there to be opened by hand. */
  openBrowser(): Promise<void>
}

declare module '@deepseek-ai/cordis' {
  interface Context {
    web: WebServer
  }
}

const Config: Schema<WebConfig> = Schema.object({
  port: Schema.natural().max(65535),
  user: Schema.any(),
  cases: Schema.string(),
})

/** Serves the Web UI on loopback. It injects nothing, so that it stays up while other plugins restart. */
export const webPlugin = {
  name: 'web',
  Config,
  async apply(ctx: Context, { port = 3080, user, cases }: WebConfig = {}): Promise<void> {
    const { url, link, token, close } = await openDoor({ port, app: createApp(ctx, user, cases) })
    ctx.effect(() => close)
    const openBrowser = async (): Promise<void> => {
      const report = (error: unknown): void => ctx.logger.info('could not open a browser: %s', messageOf(error))
      const { default: open } = await import('open')
      await open(link).then((browser) => browser.on('error', report), report)
    }
    ctx.provide('web', { url, link, token, openBrowser } satisfies WebServer)
  },
}

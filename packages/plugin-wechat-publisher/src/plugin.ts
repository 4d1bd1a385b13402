import type { Context } from '@deepseek-ai/cordis'
import type {} from '@x/fs'
import type {} from '@x/tool-service'
import { Config, type Settings } from './config.ts'
import { Publisher } from './service.ts'
import { previewArticle, publishArticle } from './tools.ts'

export const wechatPublisher = {
  name: 'wechat-publisher',
  inject: ['tools', 'fs', 'approval'],
  Config,
  apply(ctx: Context, settings: Settings): void {
    const publisher = new Publisher(ctx, settings)
    publisher.provide('api', {
      open: async (call, secrets) => (await import('./api/account.ts')).openApi(settings, call, secrets),
    })
    publisher.provide('browser', {
      open: async (call, secrets) => (await import('./browser/account.ts')).openConsole(settings, call, secrets),
    })
    ctx.tools.register(publishArticle(publisher))
    ctx.tools.register(previewArticle(publisher))
  },
}

export type { Config, Mode, ThemeName } from './config.ts'
export { wechatPublisher, wechatPublisher as default } from './plugin.ts'
export type * from './provider.ts'
export { type Outcome, type Preview, type PreviewRequest, Publisher, type PublishRequest } from './service.ts'

import { type Context, Service } from '@deepseek-ai/cordis'
import type { ToolContext } from '@x/dsh-tools'
import type { Mode, Settings, ThemeName } from './config.ts'
import type { Provider } from './provider.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    wechat: Publisher
  }
}

export interface PreviewRequest {
  markdownPath: string
  title?: string
  theme?: ThemeName
}

export interface PublishRequest extends PreviewRequest {
  coverImage?: string
  draft: boolean
  ifEdited: 'stop' | 'new' | 'overwrite'
}

export type Preview = { title: string; html: string; warnings: string[] }

export type Outcome = {
  /** False when publishing was asked for, and has not happened yet. */
  success: boolean
  message: string
  status: 'draft' | 'pending' | 'published'
  title: string
  draftId: string
  url?: string
  warnings: string[]
}

/** `ctx.wechat`: renders articles and delivers them through the provider of the configured mode. */
export class Publisher extends Service {
  private readonly providers: { mode: Mode; provider: Provider }[] = []

  constructor(
    ctx: Context,
    private readonly settings: Settings,
  ) {
    super(ctx, 'wechat')
  }

  /** Serves a mode, in place of any earlier provider, until the calling plugin unloads. */
  provide(mode: Mode, provider: Provider): () => void {
    const { providers } = this
    const entry = { mode, provider }
    return this.ctx.effect(() => {
      providers.push(entry)
      return () => void providers.splice(providers.indexOf(entry), 1)
    })
  }

  async preview(request: PreviewRequest, call: ToolContext): Promise<Preview> {
    const { preview } = await import('./article/preview.ts')
    return preview(request, call, this.settings)
  }

  /** Asks nobody: approval is the calling tool's job. */
  async publish(request: PublishRequest, call: ToolContext): Promise<Outcome> {
    const { settings } = this
    const provider = this.providers.findLast(({ mode }) => mode === settings.mode)?.provider
    if (!provider) throw new Error(`Nothing provides the mode "${settings.mode}".`)
    const { publish } = await import('./publish/publish.ts')
    return publish(request, call, settings, provider)
  }
}

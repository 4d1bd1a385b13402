import { type Context, Service } from '@deepseek-ai/cordis'
import type { LlmAdapter, LlmRequest, StreamChunk } from './protocol.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    llm: LlmService
  }
}

/** `ctx.llm`: routes requests to the adapters that plugins register. */
export class LlmService extends Service {
  private readonly adapters: { provider: string; adapter: LlmAdapter }[] = []

  constructor(ctx: Context) {
    super(ctx, 'llm')
  }

  /** Adds an adapter until the calling plugin unloads. The one added last is the default. */
  registerAdapter(provider: string, adapter: LlmAdapter): () => void {
    const { adapters } = this
    const entry = { provider, adapter }
    return this.ctx.effect(() => {
      adapters.push(entry)
      return () => void adapters.splice(adapters.indexOf(entry), 1)
    })
  }

  /** The named adapter, or the default one. If there is none, one that says so. */
  adapter(provider?: string): LlmAdapter {
    const found = this.adapters.findLast((entry) => provider === undefined || entry.provider === provider)
    return found?.adapter ?? absentAdapter(provider)
  }

  stream(request: LlmRequest): AsyncIterable<StreamChunk> {
    return this.adapter(request.provider).stream(request)
  }
}

function absentAdapter(provider: string | undefined): LlmAdapter {
  const setupAdvice = `No model adapter${provider ? ` named "${provider}"` : ''} is loaded. Enable the "deepseek" row, or load a plugin that calls ctx.llm.registerAdapter().`
  return {
    setupAdvice,
    async *stream() {
      const error = { code: 'NOT_CONFIGURED', message: setupAdvice, retryable: false } as const
      yield { type: 'finish', reason: { kind: 'error', error } }
    },
  }
}

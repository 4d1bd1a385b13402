import type { Context } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import { type DeepSeekConfig, MAX_OUTPUT_TOKENS } from './config.ts'
import { DIALECT_NAMES } from './dialects.ts'
import { ConnectionSettings, type ModelSettings } from './settings.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    modelSettings: ModelSettings
  }
}

const Config: Schema<DeepSeekConfig> = Schema.object({
  baseURL: Schema.string(),
  apiKey: Schema.string().role('secret'),
  model: Schema.string(),
  dialect: Schema.union(DIALECT_NAMES),
  thinking: Schema.boolean(),
  reasoningEffort: Schema.union(['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'] as const),
  maxTokens: Schema.natural().min(1).max(MAX_OUTPUT_TOKENS),
  temperature: Schema.number().min(0).max(2),
  strict: Schema.boolean(),
  toolChoice: Schema.union(['auto', 'none', 'required', Schema.object({ name: Schema.string().required() })] as const),
  images: Schema.boolean(),
  contextWindow: Schema.natural().min(1),
  idleTimeoutMs: Schema.natural()
    .min(1)
    .max(2 ** 31 - 1),
  maxRetries: Schema.natural(),
  retryDelayMs: Schema.natural(),
  fetch: Schema.function().hidden() as Schema<typeof fetch>,
})

/** Registers the adapter as `deepseek`, and provides `ctx.modelSettings`. */
export const deepseekPlugin = {
  name: 'deepseek',
  inject: ['llm'],
  Config,
  apply(ctx: Context, config: DeepSeekConfig = {}): void {
    const settings = new ConnectionSettings(config, (message) => ctx.logger.warn('%s', message))
    // Callers hold this object, while saving replaces the adapter behind it.
    ctx.llm.registerAdapter('deepseek', {
      stream: (request) => settings.adapter.stream(request),
      serialize: (request) => settings.adapter.serialize(request),
      retryPolicy: settings.adapter.retryPolicy,
      get contextWindow() {
        return settings.adapter.contextWindow
      },
      get takesImages() {
        return settings.adapter.takesImages
      },
      get providerName() {
        return settings.adapter.providerName
      },
      get defaults() {
        return settings.adapter.defaults
      },
      get setupAdvice() {
        return settings.advice
      },
    })
    ctx.provide('modelSettings', {
      view: () => settings.view(),
      save: (input) => settings.save(input),
      forget: () => settings.forget(),
      test: (input) => settings.test(input),
    } satisfies ModelSettings)
  },
}

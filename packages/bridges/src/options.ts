import type { Progress, ToolContext } from '@x/dsh-tools'
import type { DeferredAsk, Origin } from '@x/tool-service'

/** Whom the calls are for, and where they may reach. */
export type Caller = Pick<Origin, 'user' | 'cwd' | 'roots'>

export interface ExportOptions extends Caller {
  /** Called as a call pauses. The framework's own request shows neither the reason nor the final arguments. */
  onAsk?(ask: DeferredAsk & { callId: string }): void
  onProgress?(update: Progress, call: { callId: string; toolName: string }): void
}

export interface ImportOptions {
  /** Gives the object that the framework's tools know as their context. Default: `{ user }`. */
  context?(call: Pick<ToolContext, 'user' | 'agent'>): unknown
}

export const contextFor = (call: Pick<ToolContext, 'user' | 'agent'>, { context }: ImportOptions): unknown =>
  context ? context(call) : { user: call.user }

import type { Context, Plugin } from '@deepseek-ai/cordis'
import { CommandService } from './commands.ts'
import { acceptTargets } from './files/accept-targets.ts'
import { SkillService } from './skills/service.ts'

/** Harness's events that nothing here emits. A listener would wait for them in silence. */
const ABSENT_EVENTS =
  /^(agent\/(error|inbox\/.*|pre-step|request|request-error|session-start|status)|session\/(created|disposed|event|flush)|system-prompt\/(assemble|change)|llm\/(stream|adapters-updated)|(commands|skills)\/change|credentials\/updated|tools\/code-dispatch-log)$/

export const harnessCompat: Plugin.Object = {
  name: 'harness-compat',
  inject: ['tools'],
  apply(ctx: Context): void {
    new CommandService(ctx, new SkillService(ctx))
    ctx.inject(['fs'], acceptTargets)
    ctx.on('internal/listener', function (event) {
      if (typeof event === 'string' && ABSENT_EVENTS.test(event))
        this.logger.warn('it listens for "%s", a DeepSeek Harness event that dsh does not emit', event)
    })
  },
}

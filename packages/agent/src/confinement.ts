import { resolve } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import type { Confinement } from '@x/sessions'
import type { ToolService } from '@x/tool-service'
import type { Session } from './session/session.ts'
import { withoutStack } from './without-stack.ts'

/** Applies to an agent's scope the parts of `more` that `present` lacks, and gives the two together. */
export function confine(scope: Context, present: Confinement, more: Confinement = {}): Confinement {
  const base = scope.tools.settings.cwd
  withoutStack(() => {
    if (more.tools && !present.tools) scope.tools.restrict({ allow: more.tools })
    if (more.instructions !== undefined && present.instructions === undefined)
      scope.systemPrompt.section({ name: 'instructions', order: 0, text: more.instructions })
  })
  const cwd = more.cwd === undefined ? undefined : resolve(base, more.cwd)
  return {
    instructions: present.instructions ?? more.instructions,
    tools: present.tools ?? more.tools,
    roots: present.roots ?? more.roots?.map((root) => resolve(cwd ?? base, root)),
    cwd: present.cwd ?? cwd,
  }
}

/**
 * The log stops an agent's own calls, but those that a running body or program makes are not logged. The session is
 * held weakly, since it leads to the agent.
 */
export function guardLease(tools: ToolService, session: WeakRef<Session>): void {
  withoutStack(() => tools.guard(() => session.deref()?.hasLostLease && "this process has lost the session's lease."))
}

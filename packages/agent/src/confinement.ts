import { resolve } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import type { Confinement } from '@x/sessions'

/** Applies to an agent's scope the parts of `more` that `present` lacks, and gives the two together. */
export function confine(scope: Context, present: Confinement, more: Confinement = {}): Confinement {
  const base = scope.tools.settings.cwd
  if (more.tools && !present.tools) scope.tools.restrict({ allow: more.tools })
  if (more.instructions !== undefined && present.instructions === undefined)
    scope.systemPrompt.section({ name: 'instructions', order: 0, text: more.instructions })
  const cwd = more.cwd === undefined ? undefined : resolve(base, more.cwd)
  return {
    instructions: present.instructions ?? more.instructions,
    tools: present.tools ?? more.tools,
    roots: present.roots ?? more.roots?.map((root) => resolve(cwd ?? base, root)),
    cwd: present.cwd ?? cwd,
  }
}

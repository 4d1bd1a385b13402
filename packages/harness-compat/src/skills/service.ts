import { type Context, Service } from '@deepseek-ai/cordis'
import { messageOf } from '@x/dsh-tools'
import { lastOfEachName, ScopedList } from '../scoped-list.ts'
import type { Skill, SkillLookup, SkillProvider, SkillSummary } from './skill.ts'
import { catalogue, skillTool } from './tool.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    skills: SkillService
  }
}

export type Listed<T> = T & Required<Pick<SkillSummary, 'invocation'>> & { provider: string }

const FOR_BOTH = { modelInvocable: true, userInvocable: true }

/** `ctx.skills`. While there is any skill, the system prompt lists them and the `skill` tool loads one. */
export class SkillService extends Service {
  private readonly providers: ScopedList<SkillProvider>

  constructor(ctx: Context) {
    super(ctx, 'skills')
    const { tools } = ctx
    let removeTool: (() => void) | undefined
    this.providers = new ScopedList(() => {
      if (this.providers.size) removeTool ??= tools.register(skillTool(this), { fallback: true })
      else {
        removeTool?.()
        removeTool = undefined
      }
    })
    ctx.inject(['systemPrompt'], ({ systemPrompt }) => {
      systemPrompt.section({ name: 'skills', order: 200, text: (lookup) => removeTool && catalogue(this, lookup) })
    })
  }

  /** Adds a skill, in place of any earlier one of that name. Some plugins call its text `body`. */
  register(given: Skill | (SkillSummary & { body: string })): () => void {
    const skill = { ...given, content: 'content' in given ? given.content : given.body }
    for (const key of ['name', 'description', 'content'] as const) {
      if (typeof skill[key] !== 'string' || !skill[key]) throw new TypeError(`Skill "${skill.name}" needs a ${key}.`)
    }
    return this.providers.add(this.ctx, { name: 'runtime', list: () => [skill], get: () => skill })
  }

  /** Adds a source of skills. It is asked afresh each time, so `invalidate` has no cache to clear. */
  registerProvider(create: (control: { signal: AbortSignal; invalidate(): void }) => SkillProvider): () => void {
    const { ctx, providers } = this
    return ctx.effect(() => {
      const controller = new AbortController()
      const remove = providers.add(ctx, create({ signal: controller.signal, invalidate() {} }))
      return () => {
        controller.abort()
        remove()
      }
    })
  }

  async list(lookup: SkillLookup = {}): Promise<Listed<SkillSummary>[]> {
    return (await this.collect(lookup)).map(({ candidate, provider }) => listed(candidate, provider))
  }

  async get(name: string, lookup: SkillLookup = {}): Promise<Listed<Skill> | undefined> {
    const found = (await this.collect(lookup)).find((each) => each.name === name)
    const skill = await found?.provider.get(found.candidate, withFolder(lookup))
    return found && skill && listed({ ...found.candidate, ...skill }, found.provider)
  }

  private async collect(
    lookup: SkillLookup,
  ): Promise<{ name: string; candidate: SkillSummary; provider: SkillProvider }[]> {
    const lists = this.providers.visibleIn(lookup.scope?.ctx ?? this.ctx).map(async (provider) => {
      try {
        const answer = await provider.list(withFolder(lookup))
        const candidates = 'candidates' in answer ? answer.candidates : answer
        return candidates.map((candidate) => ({ name: candidate.name, candidate, provider }))
      } catch (error) {
        // The system prompt is made from this list, and one provider must not fail every turn.
        this.ctx.logger.warn('skill provider "%s" failed: %s', provider.name, messageOf(error))
        return []
      }
    })
    return lastOfEachName((await Promise.all(lists)).flat())
  }
}

const withFolder = (lookup: SkillLookup): SkillLookup => ({ cwd: lookup.scope?.cwd, ...lookup })

function listed<T extends SkillSummary>(skill: T, provider: SkillProvider): Listed<T> {
  return { provider: provider.name, ...skill, invocation: skill.invocation ?? FOR_BOTH }
}

import { readFile, realpath } from 'node:fs/promises'
import { resolve } from 'node:path'
import { defineTool, type ToolDefinition, ToolError } from '@x/dsh-tools'
import { isInside } from '@x/fs'
import type { SkillService } from './service.ts'
import { renderSkill, type Skill, type SkillLookup } from './skill.ts'

/** The skills that a model may load, a line each. */
export async function catalogue(skills: SkillService, lookup: SkillLookup): Promise<string | undefined> {
  const lines = (await skills.list(lookup))
    .filter(({ invocation }) => invocation.modelInvocable)
    .map(({ name, description, whenToUse = description }) =>
      `- ${name}: ${description}${whenToUse === description ? '' : ` When: ${whenToUse}`}`.replace(/\s+/g, ' '),
    )
  if (!lines.length) return undefined
  return ['When a task matches one of these skills, load it with the skill tool before you begin.', ...lines].join('\n')
}

export const skillTool = (skills: SkillService): ToolDefinition =>
  defineTool({
    name: 'skill',
    description: 'Load the instructions of a skill, or one of its files. With no name, list the skills.',
    parameters: {
      name: { type: 'string', description: 'The name of the skill.' },
      file: { type: 'string', description: "A file that the skill mentions, relative to the skill's folder." },
    },
    examples: [{ ask: 'Load the skill named code-review', arguments: { name: 'code-review' } }],
    readOnly: true,
    isConcurrencySafe: true,
    async execute({ name, file }, { agent, cwd, signal }) {
      const lookup = { scope: agent, cwd, signal }
      const listing = async (): Promise<string> => (await catalogue(skills, lookup)) ?? 'There are no skills.'
      if (!name) return listing()
      const skill = await skills.get(name, lookup)
      if (!skill?.invocation.modelInvocable)
        throw new ToolError('UNKNOWN_SKILL', `There is no skill "${name}". ${await listing()}`)
      return file ? readResource(skill, file) : renderSkill(skill)
    },
  })

/** A skill's folder lies outside the workspace, and its plugin has offered that folder alone. */
async function readResource({ name, resourceBase: base }: Skill, file: string): Promise<string> {
  if (base?.kind === 'directory') {
    const folder = await realpath(base.path)
    const path = resolve(folder, file)
    const real = isInside(folder, path) && (await realpath(path).catch(() => undefined))
    if (real && isInside(folder, real)) return new TextDecoder().decode(await readFile(real))
  }
  throw new ToolError('UNKNOWN_FILE', `Skill "${name}" has no file "${file}".`)
}

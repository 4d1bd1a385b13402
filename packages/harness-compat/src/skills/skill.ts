import type { Awaitable, CallingAgent } from '@x/dsh-tools'

export interface SkillSummary {
  name: string
  description: string
  whenToUse?: string
  /** Who may load it. Default: both. */
  invocation?: { modelInvocable: boolean; userInvocable: boolean }
  /** Where the files that it mentions are. */
  resourceBase?:
    | { kind: 'directory'; path: string }
    | { kind: 'url'; url: string }
    | { kind: 'opaque'; description: string }
}

/** Instructions that a model loads when it needs them. */
export interface Skill extends SkillSummary {
  content: string
}

export interface SkillLookup {
  scope?: CallingAgent | undefined
  cwd?: string | undefined
  signal?: AbortSignal | undefined
}

export interface SkillProvider {
  name: string
  list(lookup: SkillLookup): Awaitable<readonly SkillSummary[] | { candidates: readonly SkillSummary[] }>
  /** `candidate` is one that `list` gave. */
  get(candidate: SkillSummary, lookup: SkillLookup): Awaitable<Skill | undefined>
}

export function renderSkill({ name, content, resourceBase: base }: Skill): string {
  const text = `# Skill: ${name}\n\n${content}`
  if (!base) return text
  if (base.kind === 'directory')
    return `${text}\n\n[Its files are in ${base.path}. The skill tool reads one, given "file".]`
  return `${text}\n\n[Its files: ${base.kind === 'url' ? base.url : base.description}]`
}

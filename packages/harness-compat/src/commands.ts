import { randomUUID } from 'node:crypto'
import { type Context, Service } from '@deepseek-ai/cordis'
import type { Agent } from '@x/agent'
import { type Awaitable, type ImageBlock, messageOf } from '@x/dsh-tools'
import { lastOfEachName, ScopedList } from './scoped-list.ts'
import type { SkillService } from './skills/service.ts'
import { renderSkill } from './skills/skill.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    commands: CommandService
  }
}

export interface CommandInvocation {
  commandId: string
  agent: Agent
  /** All that follows the name, with the space between them. */
  rawInput: string
  attachments: readonly ImageBlock[]
  signal: AbortSignal
}

export type CommandResult = { kind: 'success'; text?: string } | { kind: 'error'; text: string }

export interface Command {
  name: string
  description: string
  input?: { hint: string }
  handler(invocation: CommandInvocation): Awaitable<CommandResult>
}

const LINE = /^\/([a-z0-9][\w-]*)(\s.*)?$/s

/** `ctx.commands`: what a person runs by typing `/name`. A model can neither see nor run them. */
export class CommandService extends Service {
  private readonly commands = new ScopedList<Command>()

  constructor(
    ctx: Context,
    private readonly skills: SkillService,
  ) {
    super(ctx, 'commands')
  }

  /** Adds a command, in place of any earlier one of that name. */
  register(command: Command): () => void {
    const { name, handler } = command
    if (typeof name !== 'string' || LINE.exec(`/${name}`)?.[1] !== name)
      throw new TypeError(`A command needs a name such as "show-notes", but got ${JSON.stringify(name)}.`)
    if (typeof handler !== 'function') throw new TypeError(`Command "${name}" needs a handler.`)
    return this.commands.add(this.ctx, command)
  }

  list(agent?: Agent): Command[] {
    return lastOfEachName(this.commands.visibleIn(agent?.ctx ?? this.ctx))
  }

  find(agent: Agent | undefined, name: string): Command | undefined {
    return this.list(agent).find((command) => command.name === name)
  }

  /** Runs a line that a person typed. Resolves to nothing if it names no command or skill, and so is for the model. */
  async execute(
    agent: Agent,
    line: string,
    attachments: readonly ImageBlock[] = [],
    signal: AbortSignal = new AbortController().signal,
  ): Promise<{ commandId: string; result: CommandResult } | undefined> {
    const [, name, rawInput = ''] = LINE.exec(line.trimEnd()) ?? []
    if (!name) return undefined
    const offered = await this.offeredTo(agent, signal)
    const command = offered.find((each) => each.name === name)
    if (!command) return undefined
    const commandId = randomUUID()
    try {
      const result = await command.handler({ commandId, agent, rawInput, attachments, signal })
      if (result?.kind === 'success' || result?.kind === 'error') return { commandId, result }
      throw new TypeError("its handler must return { kind: 'success' | 'error', text }.")
    } catch (error) {
      return { commandId, result: { kind: 'error', text: `/${name} failed: ${messageOf(error)}` } }
    }
  }

  /** The commands, a command for each skill that a person may ask for, and `/help` if there is any of either. */
  private async offeredTo(agent: Agent, signal: AbortSignal): Promise<Command[]> {
    const lookUp = { scope: agent, signal }
    const skills = (await this.skills.list(lookUp)).filter(({ invocation }) => invocation.userInvocable)
    const skillCommands = skills.map(
      ({ name, description }): Command => ({
        name,
        description,
        input: { hint: '[TASK]' },
        handler: async ({ rawInput }) => {
          const skill = await this.skills.get(name, lookUp)
          if (!skill) throw new Error('the skill is gone.')
          agent.followup(`${renderSkill(skill)}\n\n${rawInput.trim() || 'Follow this skill.'}`)
          return { kind: 'success' }
        },
      }),
    )
    const all = lastOfEachName([...skillCommands, ...this.list(agent)])
    const text = all.map(({ name, input, description }) => `/${name}${input ? ` ${input.hint}` : ''}\n  ${description}`)
    const help: Command = { name: 'help', description: '', handler: () => ({ kind: 'success', text: text.join('\n') }) }
    return all.length ? [...all, help] : []
  }
}

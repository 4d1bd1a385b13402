import { randomUUID } from 'node:crypto'
import { type Link, repeat } from './link.ts'
import type { Notice, Question } from './protocol.ts'

type Message =
  | Notice
  | { type: 'question'; id: string; from: string; question: Question }
  | { type: 'answer'; id: string; answer?: unknown }

export interface Listener {
  hear(notice: Notice): void
  answer(question: Question): Promise<unknown>
}

/** Notices and questions between processes. Redis does not store them, so any may be lost. */
export class Messenger {
  private readonly open = new Map<string, { channel: string; resolve(answer?: unknown): void }>()

  constructor(
    private readonly link: Link,
    private readonly listener: Listener,
  ) {
    link.on('message', (text) => link.attempt(this.receive(text)))
    link.on('down', () => {
      for (const { resolve } of this.open.values()) resolve()
    })
    repeat(link, () => this.dropUnheard())
  }

  tell(channel: string, message: Message): Promise<void> {
    const { link } = this
    return link.isUp ? link.attempt(link.redis.publish(channel, JSON.stringify(message))) : Promise.resolve()
  }

  /** Resolves to nothing if the other process is gone, or `signal` aborts first. */
  async ask<Answer>(channel: string, question: Question, signal?: AbortSignal): Promise<Answer | undefined> {
    const { link } = this
    if (!link.isUp || signal?.aborted) return undefined
    const id = randomUUID()
    const giveUp = (): void => this.open.get(id)?.resolve()
    signal?.addEventListener('abort', giveUp)
    const answer = await new Promise((resolve) => {
      this.open.set(id, { channel, resolve })
      const message: Message = { type: 'question', id, from: link.key(link.id), question }
      link.redis.publish(channel, JSON.stringify(message)).then((heard) => heard || giveUp(), giveUp)
    })
    this.open.delete(id)
    signal?.removeEventListener('abort', giveUp)
    return answer as Answer | undefined
  }

  private async receive(text: string): Promise<void> {
    const message: Message = JSON.parse(text)
    if (message.type === 'answer') return this.open.get(message.id)?.resolve(message.answer)
    if (message.type !== 'question') return this.listener.hear(message)
    const answer = await this.listener.answer(message.question).catch((error) => void this.link.logger.error(error))
    await this.tell(message.from, { type: 'answer', id: message.id, answer })
  }

  private async dropUnheard(): Promise<void> {
    for (const { channel, resolve } of [...this.open.values()]) {
      const [, listeners] = await this.link.redis.pubsub('NUMSUB', channel)
      if (!listeners) resolve()
    }
  }
}

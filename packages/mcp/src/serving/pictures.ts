import { setTimeout as sleep } from 'node:timers/promises'
import type { CallToolResult } from '@modelcontextprotocol/server'
import { type ContentBlock, type Progress, textContent } from '@x/dsh-tools'
import type { Client, Form } from './client.ts'
import type { Relay } from './relay.ts'
import { toMcpBlock } from './results.ts'

/** A picture that is replaced sooner, or whose call ends sooner, was waiting for nobody. */
const STANDING_MS = 1000

/**
 * Gets the pictures in one call's progress, such as a login code, to a person. Many hosts only log progress, so a
 * picture also goes in a form. Failing that, it answers the request, while the call carries on.
 */
export class Pictures {
  private shown: { identity: string; controller: AbortController } | undefined

  constructor(
    private readonly relay: Relay,
    private readonly client: Client,
    private readonly hearsProgress: boolean,
  ) {}

  notice(update: Progress): void {
    const identity = update.textImage ?? update.image
    if (!identity || identity === this.shown?.identity) return
    this.withdraw()
    this.shown = { identity, controller: new AbortController() }
    const { signal } = this.shown.controller
    sleep(STANDING_MS, undefined, { signal }).then(
      () => this.show(update, signal),
      () => {},
    )
  }

  withdraw(): void {
    this.shown?.controller.abort()
  }

  private async show(update: Progress, signal: AbortSignal): Promise<void> {
    const { relay, client } = this
    if (client.canAsk && update.textImage) {
      if ((await relay.ask(formFor(update), signal))?.action === 'accept') return
    }
    if (client.isModelHost || !this.hearsProgress) relay.pass({ interim: interimFor(update), signal })
  }
}

const formFor = ({ message, textImage }: Progress): Form => ({
  mode: 'form',
  message: [message, textImage, 'Accept when you are done.'].filter(Boolean).join('\n\n').toWellFormed(),
  requestedSchema: { type: 'object', properties: {} },
})

function interimFor({ message, image, textImage }: Progress): CallToolResult {
  const advice =
    'This call is still running, and waits for the user. Show them what follows, exactly as it is. Then make the ' +
    'same call again, with the same arguments, to get its result. That does not start it a second time.'
  const [, mediaType = '', data] = /^data:([^;,]+);base64,(.*)$/s.exec(image ?? '') ?? []
  const picture: ContentBlock[] = data ? [{ type: 'image', mediaType, data }] : []
  const text = [advice, message, textImage].filter(Boolean).join('\n\n')
  return { content: [...textContent(text), ...picture].map(toMcpBlock), isError: true }
}

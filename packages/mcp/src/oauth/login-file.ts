import { createHash } from 'node:crypto'
import { mkdirSync, rmSync } from 'node:fs'
import { dirname } from 'node:path'
import type { StoredOAuthClientInformation, StoredOAuthTokens } from '@modelcontextprotocol/client'
import { dataPath, readStored, writeStored } from '@x/storage'

const FORMAT_VERSION = 1

/** What a server's last refusal asked for. The next login, in whichever process, asks for that. */
export interface Challenge {
  scope?: string | undefined
  resourceMetadataUrl?: string | undefined
}

export interface StoredLogin {
  tokens?: StoredOAuthTokens | undefined
  /** Who we are to the authorization server. A secret from the config is not copied here. */
  client?: StoredOAuthClientInformation | undefined
  challenge?: Challenge | undefined
}

/** One server's login, readable by its owner alone. Another address has another file, and so never gets these tokens. */
export class LoginFile {
  private readonly path: string

  constructor(name: string, url: string) {
    const digest = createHash('sha256')
      .update(JSON.stringify([name, new URL(url).href]))
      .digest('hex')
    this.path = dataPath('mcp-logins', `${digest.slice(0, 32)}.json`)
  }

  read(): StoredLogin {
    return readStored<StoredLogin>(this.path, FORMAT_VERSION) ?? {}
  }

  /** Lets `change` edit the login while no other process can. What it has changed is kept even if it then throws. */
  update(change: (login: StoredLogin) => unknown): Promise<StoredLogin> {
    return this.locked(async () => {
      const login = this.read()
      const before = JSON.stringify(login)
      try {
        await change(login)
      } finally {
        if (JSON.stringify(login) !== before) writeStored(this.path, FORMAT_VERSION, login)
      }
      return login
    })
  }

  delete(): Promise<void> {
    return this.locked(async () => rmSync(this.path, { force: true }))
  }

  private async locked<T>(work: () => Promise<T>): Promise<T> {
    const { lock } = await import('proper-lockfile')
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 })
    const retries = { retries: 300, minTimeout: 20, maxTimeout: 200 }
    // A lock that is lost, as when a laptop sleeps, costs one more refresh at worst.
    const release = await lock(this.path, { realpath: false, retries, onCompromised() {} })
    try {
      return await work()
    } finally {
      await release().catch(() => {})
    }
  }
}

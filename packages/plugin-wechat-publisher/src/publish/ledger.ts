import { createHash } from 'node:crypto'
import { dataPath, readStored, writeStored } from '@x/storage'

const VERSION = 1

/** A save that was sent and not yet confirmed. It is written down first, so that it survives a crash. */
export interface Unconfirmed {
  title: string
  /** The drafts that were there before it. */
  known: string[]
  /** When it can no longer be expected to arrive. */
  until: number
  revision?: string
}

export interface DraftRecord {
  id?: string
  revision?: string
  /** A digest of the article that the draft was made from. */
  edition?: string
  /** The last save may have made a newer revision than this one. */
  replyLost?: boolean
  unconfirmed?: Unconfirmed
}

/** A request to publish whose end has not been seen. It outlives any draft saved meanwhile. */
export interface Submission {
  draftId: string
  /** Absent if the reply was lost. */
  id?: string
}

interface Stored {
  uploads: Record<string, unknown>
  drafts: Record<string, DraftRecord>
  submissions: Record<string, Submission | undefined>
}

/** What one account already has: uploads by their content, and drafts by their file. */
export class Ledger {
  private readonly path: string
  private readonly stored: Stored

  constructor(accountId: string) {
    const name = createHash('sha256').update(accountId).digest('hex').slice(0, 16)
    this.path = dataPath('wechat', 'accounts', `${name}.json`)
    this.stored = { uploads: {}, drafts: {}, submissions: {}, ...readStored<Stored>(this.path, VERSION) }
  }

  upload<T>(key: string): T | undefined {
    return this.stored.uploads[key] as T | undefined
  }

  setUpload(key: string, value: unknown): void {
    this.stored.uploads[key] = value
    writeStored(this.path, VERSION, this.stored)
  }

  draft(file: string): DraftRecord {
    return this.stored.drafts[file] ?? {}
  }

  setDraft(file: string, record: DraftRecord): void {
    this.stored.drafts[file] = record
    writeStored(this.path, VERSION, this.stored)
  }

  submission(file: string): Submission | undefined {
    return this.stored.submissions[file]
  }

  setSubmission(file: string, submission: Submission | undefined): void {
    this.stored.submissions[file] = submission
    writeStored(this.path, VERSION, this.stored)
  }

  hasDraft(id: string): boolean {
    return Object.values(this.stored.drafts).some((record) => record.id === id)
  }
}

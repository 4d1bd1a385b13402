import type { Json, ToolContext } from '@x/dsh-tools'
import type { Settings } from './config.ts'

export interface Image {
  bytes: Buffer
  format: 'png' | 'jpeg' | 'gif'
  width: number
  height: number
  /** For a drawing, the width that it was meant to have on the page. */
  shownWidth?: number
}

export interface Draft<Cover = Json> {
  title: string
  author: string
  digest: string
  sourceUrl: string
  comments: Settings['comments']
  content: string
  /** What `uploadCover` gave. */
  cover: Cover
}

/** A draft as it stood at one time. */
export interface Version {
  id: string
  revision: string
}

export interface Saved {
  id: string
  revision?: string
}

export interface Listed extends Saved {
  title: string
}

export type Publication =
  { state: 'pending' } | { state: 'published'; url?: string } | { state: 'failed'; reason: string }

/**
 * An Official Account, open for one call. A refusal is a `ToolError`, and these codes are acted on: `DRAFT_EDITED`,
 * `DRAFT_GONE`, `COVER_REFUSED`, `IMAGE_REFUSED` and `WECHAT_BUSY`. Any other kind of error means that the request
 * may have taken effect.
 */
export interface Account<Cover = Json> {
  /** Uploads and drafts are remembered under this. */
  readonly id: string
  readonly name: string
  readonly parallelUploads: number
  /** Resolves to the image's address at WeChat. */
  uploadImage(image: Image): Promise<string>
  uploadCover(image: Image): Promise<Cover>
  /** Adds a draft, or replaces `over` if that is still its latest version. It is sent at most once. */
  save(draft: Draft<Cover>, over?: Version): Promise<Saved>
  /** Refuses now what `save` would refuse as edited or gone. A provider that has it calls it again in `save`. */
  verify?(over: Version): Promise<void>
  /** The newest drafts. */
  recent(): Promise<Listed[]>
  find(id: string): Promise<Listed | undefined>
  /** Nothing if the draft is gone, or WeChat does not tell. */
  revisionOf(id: string): Promise<string | undefined>
  /** The revision that this draft would have once saved, where that can be known. */
  revisionFor?(draft: Draft<Cover>): string
  /** Absent where only the owner can publish. */
  readonly publishing?: {
    submit(draftId: string): Promise<string>
    status(publishId: string): Promise<Publication>
  }
  close?(): Promise<void>
}

/** A way of reaching WeChat. It adds each credential that it learns to `secrets`, to be masked in errors. */
export interface Provider {
  open(call: ToolContext, secrets: Set<string>): Promise<Account<unknown>>
}

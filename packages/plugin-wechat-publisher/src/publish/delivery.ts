import { type ToolContext, ToolError } from '@x/dsh-tools'
import type { Settings } from '../config.ts'
import type { Account } from '../provider.ts'
import type { Ledger } from './ledger.ts'

/** One article on its way to one account. */
export interface Delivery {
  file: string
  account: Account<unknown>
  ledger: Ledger
  call: ToolContext
  settings: Settings
}

/** The code of a definite refusal. Without one, the request may have taken effect. */
export const refusalOf = (error: unknown): string | undefined =>
  error instanceof ToolError && !/^(ABORTED|TIMEOUT)$/.test(error.code) ? error.code : undefined

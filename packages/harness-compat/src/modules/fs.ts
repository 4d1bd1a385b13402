// Stands for `@deepseek-ai/dsh-fs`.
import { HarnessError } from '../harness-error.ts'

export class FsError extends HarnessError {}

export const FsTargetKey = (key: string): string => key
export const FsVersion = (version: string): string => version

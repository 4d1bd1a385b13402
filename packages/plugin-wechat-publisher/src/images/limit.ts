import type { Settings } from '../config.ts'

export const tooLarge = ({ maxImageBytes }: Settings): Error =>
  new Error(`it is larger than ${maxImageBytes.toLocaleString('en')} bytes (maxImageBytes)`)

import { homedir } from 'node:os'
import { join, resolve } from 'node:path'

/** A path in the data folder: `DSH_DATA_DIR`, or the platform's place for `x-dsh`. */
export function dataPath(...segments: string[]): string {
  return resolve(process.env.DSH_DATA_DIR || platformFolder(), ...segments)
}

// The libraries for this import `node:process`, which alone adds several milliseconds to every command.
function platformFolder(): string {
  const { LOCALAPPDATA, XDG_DATA_HOME } = process.env
  if (process.platform === 'darwin') return join(homedir(), 'Library/Application Support/x-dsh')
  if (process.platform === 'win32') return join(LOCALAPPDATA || join(homedir(), 'AppData/Local'), 'x-dsh/Data')
  return join(XDG_DATA_HOME || join(homedir(), '.local/share'), 'x-dsh')
}

import { join } from 'node:path'
import { messageOf } from '@x/dsh-tools'
import type { LaunchOptions } from 'playwright-core'
import which from 'which'
import type { Settings } from '../config.ts'

const ON_PATH = [
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
  'chromium',
  'chromium-browser',
  'chrome',
  'msedge',
]
const ON_MAC = ['Google Chrome', 'Microsoft Edge', 'Chromium']
const ON_WINDOWS = [
  'Google/Chrome/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
  'Chromium/Application/chrome.exe',
]
const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
]

/** How to start the user's own browser. None is ever downloaded. */
export function launchOptions({ browserPath, browserArgs, headless }: Settings): LaunchOptions {
  const executablePath = (browserPath ? [browserPath] : usualPlaces()).find((program) =>
    which.sync(program, { nothrow: true }),
  )
  if (!executablePath)
    throw new Error(
      browserPath
        ? `browserPath names no program: ${browserPath}.`
        : 'No Chrome, Edge or Chromium was found. Install one, or set browserPath.',
    )
  return {
    executablePath: which.sync(executablePath),
    headless,
    args: [...QUIET, ...browserArgs],
    // Playwright turns the sandbox off unless told otherwise. Only root cannot run with it.
    chromiumSandbox: process.getuid?.() !== 0,
    // The host decides what a signal means, and cancels the call.
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  }
}

function usualPlaces(): string[] {
  const { HOME = '', LOCALAPPDATA, PROGRAMFILES, 'PROGRAMFILES(X86)': programFiles32 } = process.env
  const windowsFolders = [LOCALAPPDATA, PROGRAMFILES, programFiles32].filter((folder) => folder !== undefined)
  return [
    ...ON_MAC.flatMap((app) =>
      ['/', HOME || '/'].map((top) => join(top, 'Applications', `${app}.app`, 'Contents/MacOS', app)),
    ),
    ...ON_WINDOWS.flatMap((program) => windowsFolders.map((folder) => join(folder, program))),
    ...ON_PATH,
  ]
}

/** Closes a browser when the call is cancelled, which ends whatever waits on it. Gives the way to close it sooner. */
export function closeOnAbort(browser: { close(): Promise<void> }, signal: AbortSignal): () => Promise<void> {
  let closing: Promise<void> | undefined
  const close = (): Promise<void> => {
    signal.removeEventListener('abort', close)
    closing ??= browser.close().catch(() => {})
    return closing
  }
  if (signal.aborted) close()
  else signal.addEventListener('abort', close)
  return close
}

/** One line of a Playwright error. The log under it lists a request's cookies. */
export const reasonOf = (error: unknown): string => messageOf(error).replace(/^\w+\.\w+: (Error: )?|\.?\n[\s\S]*/g, '')

import { createRequire } from 'node:module'
import { chromium } from 'playwright-core'
import type { Settings } from '../config.ts'
import { closeOnAbort, launchOptions, reasonOf } from './launch.ts'

declare const mermaid: {
  initialize(config: object): void
  render(id: string, source: string): Promise<{ svg: string }>
}
declare const document: { body: { innerHTML: string } }

/** Mermaid needs a real page to measure text. This one has no profile and no network. */
export async function drawDiagrams(
  sources: string[],
  settings: Settings,
  signal: AbortSignal,
  warn: (message: string) => void,
): Promise<(string | undefined)[]> {
  const failed = (error: unknown): undefined => {
    signal.throwIfAborted()
    warn(`A Mermaid diagram is shown as code: ${reasonOf(error)}`)
  }
  const browser = await (async () => chromium.launch({ ...launchOptions(settings), headless: true }))().catch(failed)
  if (!browser) return []
  const close = closeOnAbort(browser, signal)
  try {
    const page = await browser.newPage({ offline: true, deviceScaleFactor: 3, viewport: { width: 640, height: 480 } })
    await page.route('**', (route) => route.abort())
    await page.setContent('<!doctype html><html lang="zh-CN"><body>')
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve('@mermaid-js/tiny') })
    const draw = async (source: string): Promise<string> => {
      await page.evaluate(async (text) => {
        mermaid.initialize({
          startOnLoad: false,
          securityLevel: 'strict',
          theme: 'neutral',
          fontFamily: 'system-ui, sans-serif',
        })
        document.body.innerHTML = ''
        const { svg } = await mermaid.render('diagram', text)
        // No narrower than a phone, or a small diagram would be blown up to the full width.
        document.body.innerHTML = `<main style="display:grid;justify-items:center;width:fit-content;min-width:400px">${svg}</main>`
      }, source)
      return `data:image/png;base64,${(await page.locator('main').screenshot()).toString('base64')}`
    }
    const pictures: (string | undefined)[] = []
    for (const source of sources) pictures.push(await draw(source).catch(failed))
    return pictures
  } finally {
    await close()
  }
}

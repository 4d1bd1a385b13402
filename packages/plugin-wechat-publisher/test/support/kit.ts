import { createTestKit } from '@x/testing'
import { load } from 'cheerio'
import { onTestFinished, vi } from 'vitest'
import plugin from '../../src/index.ts'
import { startApi } from './api-stand-in.ts'
import { browserArgs } from './console-stand-in.ts'
import { scratch } from './files.ts'

/** The plugin in a workspace and a data folder of its own. `a.md` is the article, and every ask gets a yes. */
export async function setup(files, config = {}, approvals = Array(99).fill(true)) {
  const dataDir = scratch()
  vi.stubEnv('DSH_DATA_DIR', dataDir)
  // Whatever a test leaves out, the addresses stay on this machine.
  const nowhere = { apiBaseURL: 'http://127.0.0.1:1', consoleBaseURL: 'http://127.0.0.1:1' }
  const kit = await createTestKit([[plugin, { pollMs: 2, browserArgs, ...nowhere, ...config }]], {
    cwd: scratch(files),
    approvals,
  })
  onTestFinished(async () => {
    await kit.dispose()
    vi.unstubAllEnvs()
  })
  return {
    ...kit,
    dataDir,
    publish: (args, input) => kit.call('publish_article', { markdownPath: 'a.md', ...args }, input),
    async preview(args) {
      const result = await kit.call('preview_article', { markdownPath: 'a.md', ...args })
      return { ...result, ...result.value, $: load(result.value?.html ?? '', null, false) }
    },
  }
}

export async function setupApi(files, config, approvals) {
  const api = await startApi()
  const kit = await setup(files, { ...api.config, ...config }, approvals)
  const draft = () => [...api.drafts.values()].at(-1)
  const page = () => load(draft().content, null, false)
  /** The bytes behind each image of the newest draft. */
  const images = () =>
    page()('img')
      .toArray()
      .map((image) => api.hosted.get(image.attribs.src))
  return { ...kit, api, draft, page, images, cover: () => api.materials.get(draft().thumb_media_id).bytes }
}

export const preview = async (markdown, config) => (await setup({ 'a.md': markdown }, config)).preview()

export const texts = (selection) => selection.toArray().map((node) => load(node).text().replaceAll('\u00a0', ' '))

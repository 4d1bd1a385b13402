import { once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { load } from 'cheerio'
import sharp from 'sharp'
import { onTestFinished } from 'vitest'

/** A loopback server that lasts for the test. */
export async function serve(handle) {
  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => undefined)
    if (body) await handle({ request, response, body, url: new URL(request.url, 'http://127.0.0.1') })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.closeAllConnections()
    server.close()
  })
  return `http://127.0.0.1:${server.address().port}`
}

/** Faults queued for an endpoint, and the log of the endpoints called. */
export class Script {
  calls = []
  faults = new Map()

  /**
   * A number is an error code. `drop` loses the request, `mute` carries it out and never replies, `cut` carries it
   * out and closes the connection, and a function is given the endpoint's own handler.
   */
  fail(endpoint, ...faults) {
    this.faults.set(endpoint, faults)
  }

  count(endpoint) {
    return this.calls.filter((call) => call === endpoint).length
  }

  async answer(endpoint, response, act, refusal) {
    this.calls.push(endpoint)
    const fault = this.faults.get(endpoint)?.shift()
    if (fault === 'drop') return response.destroy()
    const reply = typeof fault === 'number' ? refusal(fault) : await (typeof fault === 'function' ? fault(act) : act())
    if (fault === 'cut') return response.destroy()
    // As at WeChat: status 200 whatever happened, and no charset.
    if (fault !== 'mute') response.setHeader('content-type', 'text/plain').end(JSON.stringify(reply))
  }
}

export const formOf = (request, body) =>
  new Response(body, { headers: { 'content-type': request.headers['content-type'] ?? '' } }).formData()

/** An upload's bytes and true format, and whether its name tells that format. */
export async function inspectUpload(file) {
  const bytes = Buffer.from(await file.arrayBuffer())
  const { format } = await sharp(bytes)
    .metadata()
    .catch(() => ({}))
  return { bytes, format, isTruthful: file.name.endsWith(format === 'jpeg' ? '.jpg' : `.${format}`) }
}

/** A body as WeChat would keep it, or `undefined` if it has a link that WeChat refuses. */
export function filterContent(content, hosted) {
  const $ = load(content, null, false)
  if ($('a').is((_, link) => !/^https?:\/\/mp\.weixin\.qq\.com\//.test(link.attribs.href ?? ''))) return undefined
  $('style, script, details, defs, use').remove()
  $('img')
    .filter((_, image) => !hosted.has(image.attribs.src))
    .remove()
  $('[id]').removeAttr('id')
  return $.html()
}

export const length = (text = '') => [...text].length

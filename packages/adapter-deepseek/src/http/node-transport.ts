import type { Transport } from './exchange.ts'
import { routeTo } from './route.ts'

/**
 * Node's own HTTP client. undici would replace this file, the two for proxies and their three dependencies, but loading
 * it and its WebAssembly parser costs about 180 ms of CPU, where a whole `dsh run` takes about 300 ms.
 */
export const nodeTransport: Transport = async ({ url, headers, body }, { abandoned, onHead, onBytes }) => {
  const { request: send, agent } = await routeTo(url)
  abandoned.throwIfAborted()
  const length = body && { 'content-length': body.reduce((sum, part) => sum + part.length, 0) }

  return new Promise(function start(resolve, reject) {
    const request = send(url, { method: body ? 'POST' : 'GET', agent, headers: { ...headers, ...length } })
    let isAnswered = false
    // The event is for a tunnel that is still being opened.
    abandoned.addEventListener('abort', () => request.destroy().emit('abandon'))
    request.on('response', (response) => {
      const { statusCode: status = 0, statusMessage: statusText = '' } = response
      isAnswered = true
      response.on('data', onBytes).on('end', resolve).on('error', reject)
      onHead({ status, statusText, headers: response.headers }, () => response.socket?.unref())
    })
    request.on('error', (error: NodeJS.ErrnoException) => {
      // The server closed a kept connection just as it was taken up again.
      const isStale = request.reusedSocket && /^(ECONNRESET|EPIPE)$/.test(error.code ?? '')
      if (isStale && !isAnswered && !abandoned.aborted) start(resolve, reject)
      else reject(error)
    })
    for (const part of body ?? []) request.write(part)
    request.end()
  })
}

import { HttpsProxyAgent } from 'https-proxy-agent'

type Connect = HttpsProxyAgent<string>['connect']

/** A request has no socket until the proxy answers, so destroying it would leave the one to a silent proxy open. */
export class TunnelAgent extends HttpsProxyAgent<string> {
  override async connect(...[request, options]: Parameters<Connect>): ReturnType<Connect> {
    const waiting = new AbortController()
    const giveUp = (): void => waiting.abort()
    request.once('abandon', giveUp)
    if (request.destroyed) throw new Error('The request was cancelled.')
    // These are read before the first wait, so requests do not get each other's signal.
    Object.assign(this.connectOpts, { signal: waiting.signal })
    return super.connect(request, options).finally(() => request.off('abandon', giveUp))
  }
}

import type { Agent, request } from 'node:http'
import { ModelError } from '../failure.ts'

export interface Route {
  request: typeof request
  agent: Agent
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/
const routes = new Map<string, Promise<Route>>()

/** How to reach a URL: directly, or through the proxy that the environment names. Connections are kept and shared. */
export async function routeTo(url: URL): Promise<Route> {
  // A proxy would reach its own loopback, not this machine's.
  const proxy = LOOPBACK.test(url.hostname) ? '' : (await import('proxy-from-env')).getProxyForUrl(url.origin)
  const key = url.protocol + proxy
  const route = routes.get(key) ?? openRoute(url.protocol === 'https:', proxy)
  routes.set(key, route)
  return route
}

async function openRoute(secure: boolean, proxy: string): Promise<Route> {
  // An import would read every export of node:http, and so load the whole of fetch.
  const { request, Agent } = process.getBuiltinModule(secure ? 'node:https' : 'node:http') as typeof import('node:http')
  const options = { keepAlive: true }
  if (!proxy) return { request, agent: new Agent(options) }
  if (!/^https?:/i.test(proxy) || !URL.canParse(proxy)) {
    const variable = secure ? 'HTTPS_PROXY' : 'HTTP_PROXY'
    throw new ModelError(
      'NOT_CONFIGURED',
      `Set ${variable} to an http:// or https:// proxy, or list the host in NO_PROXY.`,
    )
  }
  const agent = secure
    ? new (await import('./tunnel.ts')).TunnelAgent(proxy, options)
    : new (await import('http-proxy-agent')).HttpProxyAgent(proxy, options)
  return { request, agent }
}

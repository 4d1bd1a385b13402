import { once } from 'node:events'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { runProgram } from './program.ts'

export interface InstallOptions {
  allowScripts?: boolean | undefined
  signal: AbortSignal
}

const refuse: RequestListener = ({ url = '' }, response) => {
  const error = `${url.slice(1).replace(/%2f/i, '/')} is not part of this dsh, and is never fetched.`
  response.writeHead(404, { 'content-type': 'application/json' }).end(JSON.stringify({ error }))
}

/** Runs npm on one folder, with the user's registry, proxy and login. */
export async function npm(args: string[], folder: string, { allowScripts, signal }: InstallOptions): Promise<string> {
  // The `@x` scope of a public registry is not ours, so npm is given an empty registry for it.
  const empty = createServer(refuse)
  await once(empty.listen(0, '127.0.0.1'), 'listening')
  const registry = `http://127.0.0.1:${(empty.address() as AddressInfo).port}/`
  const settings = [
    `--prefix=${folder}`,
    '--global=false',
    '--dry-run=false',
    '--audit=false',
    '--fund=false',
    '--update-notifier=false',
    `--@x:registry=${registry}`,
    `--ignore-scripts=${!allowScripts}`,
  ]
  // npm 10 runs the `prepare` script of a git or folder dependency even so. Without a shell, it cannot.
  if (!allowScripts) settings.push(`--script-shell=${join(folder, 'scripts-need---allow-scripts')}`)
  // For the npm that this one starts to prepare a git dependency.
  const env = { 'npm_config_@x:registry': registry }
  return runProgram('npm', [...settings, ...args], { cwd: folder, env, signal }).finally(() => empty.close())
}

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { findProgram } from '../../../test/programs.ts'
import { eventually, scratchFolder } from './support.ts'

export const program = findProgram('nginx')

/** Starts nginx on loopback in front of the given origins, taking them in turn, and gives its own origin. */
export async function reverseProxy(origins) {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address()
  await new Promise((closed) => probe.close(closed))

  const folder = scratchFolder()
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`)
  const config = `daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off; ${temporary.join(' ')}
      upstream app { ${origins.map((origin) => `server ${new URL(origin).host};`).join(' ')} }
      server {
        listen 127.0.0.1:${port};
        location / {
          proxy_pass http://app;
          proxy_http_version 1.1;
          proxy_set_header X-Forwarded-Host $http_host;
          proxy_set_header X-Forwarded-Proto $scheme;
        }
      }
    }`
  writeFileSync(join(folder, 'nginx.conf'), config)
  const nginx = spawn(program, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'ignore' })
  const exited = once(nginx, 'exit')
  onTestFinished(async () => {
    nginx.kill()
    await exited
  })
  const origin = `http://127.0.0.1:${port}`
  await eventually(() => fetch(origin).then(Boolean, () => false)).toBe(true)
  return origin
}

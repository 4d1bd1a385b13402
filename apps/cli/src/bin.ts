#!/usr/bin/env node
import { plainlyServesHost, RELAUNCHED, relaunch } from './relaunch.ts'
import { resolveModulesOnce } from './resolve-once.ts'

const [command, ...args] = process.argv.slice(2)
// A host waits for both processes of `dsh mcp`, so the first one loads as little as it can.
if (command === 'mcp' && !process.env[RELAUNCHED] && plainlyServesHost(args))
  process.exit(await relaunch())
  // Node 22 and newer can keep compiled code between runs. It must be switched on before the rest is imported.
;(process.getBuiltinModule('node:module') as { enableCompileCache?(): void }).enableCompileCache?.()
resolveModulesOnce()
const { main } = await import('./main.ts')
await main(process.argv.slice(2))

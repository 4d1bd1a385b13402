#!/usr/bin/env node
import Module from 'node:module'
import { resolveModulesOnce } from './resolve-once.ts'

// Node 22 and newer can keep compiled code between runs. It must be switched on before the rest is imported.
;(Module as { enableCompileCache?(): void }).enableCompileCache?.()
const [command, ...args] = process.argv.slice(2)
// A host waits for both processes of `dsh mcp`, so the first one loads as little as it can.
if (command === 'mcp') {
  const { RELAUNCHED, plainlyServesHost, relaunch } = await import('./relaunch.ts')
  if (!process.env[RELAUNCHED] && plainlyServesHost(args)) process.exit(await relaunch())
}
resolveModulesOnce()
const { main } = await import('./main.ts')
await main(process.argv.slice(2))

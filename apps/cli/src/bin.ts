#!/usr/bin/env node
import Module from 'node:module'

// Node 22 and newer can keep compiled code between runs. It must be switched on before the rest is imported.
;(Module as { enableCompileCache?(): void }).enableCompileCache?.()
const { main } = await import('./main.ts')
await main(process.argv.slice(2))

import { FastMCP } from 'fastmcp'
import { z } from 'zod'
import { payloads } from '../lib/shared.mjs'

const schema = payloads[process.env.BENCH_PAYLOAD].zod(z)
const server = new FastMCP({ name: 'bench', version: '1.0.0' })
server.addTool({
  name: 'echo',
  description: 'Returns its arguments.',
  parameters: schema,
  outputSchema: schema,
  execute: async (args) => args,
})
await server.start({ transportType: 'stdio' })

import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { payloads } from '../lib/shared.mjs'

const schema = payloads[process.env.BENCH_PAYLOAD].zod(z)

serveStdio(() => {
  const server = new McpServer({ name: 'bench', version: '1.0.0' })
  const options = { description: 'Returns its arguments.', inputSchema: schema, outputSchema: schema }
  server.registerTool('echo', options, async (args) => ({
    content: [{ type: 'text', text: JSON.stringify(args) }],
    structuredContent: args,
  }))
  return server
})

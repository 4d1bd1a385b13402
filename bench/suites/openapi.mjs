// GitHub's OpenAPI document, from process start until its operations are tools. Nothing is cached, and no request is made.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { outputOf } from '../lib/processes.mjs'
import { inRepository, scratch, server, verify } from '../lib/shared.mjs'

const document = JSON.stringify(join(scratch ?? '', 'package/generated/api.github.com.json'))
const built = (folder) => pathToFileURL(inRepository(`packages/${folder}/dist/index.js`))

/** `program` leaves the number of its tools in `count`. */
const timed = (program, expected) => async () => async () => {
  const report =
    'console.log(JSON.stringify({ count, wall: performance.now(), MB: process.resourceUsage().maxRSS / 1024 }))'
  const args = ['--input-type=module', '-e', `${program}\n${report}`]
  const { count, ...measured } = JSON.parse(
    await outputOf(process.execPath, args, { cwd: inRepository('bench/peers') }),
  )
  verify(count === expected, count)
  return measured
}

const ours = `
  import openapi from '${built('openapi')}'
  import { createTools } from '${built('tool-service')}'
  const tools = await createTools({ mode: 'search' })
  await tools.ctx.plugin(openapi, { apis: { github: { document: ${document}, baseURL: '${server}' } } })
  const count = tools.list().length`

const fastMcp = `
  import { FastMCP } from 'fastmcp'
  import { fromOpenAPI } from 'fastmcp/openapi'
  const server = new FastMCP({ name: 'github', version: '1.0.0' })
  const addTool = server.addTool.bind(server)
  let count = 0
  server.addTool = (tool) => addTool(tool, count++)
  await fromOpenAPI({ spec: ${document}, baseUrl: '${server}', maxTools: 2000, server })`

export default [
  {
    title: "GitHub's 1,234 operations: ready, and peak memory",
    metrics: ['wall', 'MB'],
    rounds: 7,
    warmUps: 1,
    // FastMCP leaves out the deprecated ones, and the two whose bodies are text or a file.
    contenders: { ours: timed(ours, 1234), FastMCP: timed(fastMcp, 1194) },
  },
]

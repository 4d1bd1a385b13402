import { defineTool } from '@x/dsh-tools'
import { echoTool, payloads } from './shared.mjs'

export default defineTool(echoTool(payloads[process.env.BENCH_PAYLOAD].schema))

export { type McpHandler, type McpHandlerOptions, mcpHandler } from './http/handler.ts'
export { type HttpServer, serveHttp } from './http/loopback.ts'
export { type StdioServer, serveStdio } from './serving/stdio.ts'

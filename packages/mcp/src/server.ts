export { type HttpServer, serveHttp } from './serving/http.ts'
export { type StdioServer, serveStdio } from './serving/stdio.ts'

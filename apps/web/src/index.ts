export { type WebConfig, type WebServer, webPlugin as default } from './plugin.ts'

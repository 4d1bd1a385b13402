export type { ApiConfig, Credentials, Filter, OpenApiConfig } from './config.ts'
export { openapi as default } from './plugin.ts'

export { apply, Config, default, inject, name, type TelemetryConfig } from './plugin.ts'

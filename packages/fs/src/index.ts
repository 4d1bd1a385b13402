export { LocalFileSystem, LocalFileSystem as default, type LocalFsConfig } from './local.ts'
export * from './service.ts'

export { LocalFileSystem, LocalFileSystem as default, type LocalFsConfig } from './local.ts'
export { isInside } from './paths.ts'
export * from './service.ts'

export * from './job.ts'
export { JobService, JobService as default } from './service.ts'

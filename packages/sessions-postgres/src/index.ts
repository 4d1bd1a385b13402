export { type PostgresSessionsConfig, postgresSessions, postgresSessions as default } from './plugin.ts'
export { type Pool, PostgresSessions } from './store.ts'

export type { Reply, ScriptedCall, ScriptedReply } from './reply.ts'
export { type Script, type StandIn, type StandInOptions, startStandIn } from './server.ts'
export type { WireMessage, WireRequest, WireSchema, WireTool } from './wire.ts'

// Preloaded into README examples, so that one which forgets the stand-in fails before it reaches a real service.
import { Socket } from 'node:net'

const { connect } = Socket.prototype
Socket.prototype.connect = function (...args) {
  const [first, second] = args.flat()
  const host = typeof first === 'object' ? first.host : typeof second === 'string' && second
  if (host && !['127.0.0.1', '::1', 'localhost'].includes(host)) {
    console.error(`An example must not connect to ${host}.`)
    process.exit(1)
  }
  return connect.apply(this, args)
}

import { createTools } from '@x/tool-service'
import { expect, it } from 'vitest'
import { passOn } from '../src/host/remote-calls.ts'
import { redisServer, startHost, startRedis, startWorker, tool, until } from './rig.ts'

it.each([
  [{ value: { key: '***' } }, { value: { key: '***' } }],
  [{}, { isValueWithheld: true }],
])('reads a redacted result that 0.1 stored, without its raw value (%j)', async (redacted, expected) => {
  const content = [{ type: 'text', text: '{"key":"***"}' }]
  const result = { isError: false, value: { key: 'sk-123' }, content, redacted }
  const tools = await createTools()
  tools.register(tool('stored', { execute: () => passOn({ result }, tools.current) }))
  expect(await tools.execute({ name: 'stored' })).toEqual({ isError: false, content, ...expected })
})

it.skipIf(!redisServer)('does not use a worker of another release, and says so', async () => {
  const redis = await startRedis()
  const echo = tool('echo', { execute: () => 'hi' })
  await startWorker(redis, [echo])
  const host = await startHost(redis, [echo])
  const [key] = await redis.command('KEYS', '*:worker:*')
  const { protocol, ...older } = JSON.parse(await redis.command('HGET', key, 'offer'))
  await redis.command('HSET', key, 'offer', JSON.stringify(older), 'revision', 99)
  await until(() => !host.tools.get('echo'))
  expect(host.logs.join()).toContain('another release')
})

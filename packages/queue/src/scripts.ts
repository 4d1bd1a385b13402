// The steps that must be atomic. Each gets the prefix as its first argument, and tells time by Redis's clock alone.
import type { Link } from './link.ts'

const PRELUDE = `
local prefix = table.remove(ARGV, 1) .. ':'
local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end
-- A killed worker loses its connection at once. One that is busy keeps it, and one that is cut off loses its lease.
local function isAlive(worker)
  return redis.call('PUBSUB', 'NUMSUB', prefix .. worker)[2] > 0 and redis.call('EXISTS', prefix .. 'worker:' .. worker) == 1
end
local function recordOf(id)
  return prefix .. 'call:' .. id
end
local function stop(worker, id)
  redis.call('PUBLISH', prefix .. worker, cjson.encode({ type = 'cancel', id = id }))
end
`

const SCRIPTS = {
  open: `
    local id, request, channel, timeout, keep, starts, job = unpack(ARGV)
    local record = recordOf(id)
    if redis.call('EXISTS', record) == 1 then return end
    redis.call('HSET', record, 'request', request, 'channel', channel, 'deadline', now() + timeout, 'keep', keep, 'starts', starts)
    redis.call('PEXPIRE', record, timeout + keep)
    if job then
      redis.call('HSET', record, 'job', job)
      redis.call('SADD', channel, id)
      redis.call('PEXPIRE', channel, math.max(timeout + keep, redis.call('PTTL', channel)))
    end`,

  claim: `
    local id, worker, token, mayRepeat = unpack(ARGV)
    local record = recordOf(id)
    local request, deadline, starts, holder, held = unpack(redis.call('HMGET', record, 'request', 'deadline', 'starts', 'worker', 'token'))
    if not request then return { 'over' } end
    -- The same claim, sent again after a reconnection.
    if held == token then return { 'yours', request } end
    if holder and isAlive(holder) then return { 'running' } end
    local isLate = now() >= tonumber(deadline)
    if holder and (isLate or mayRepeat ~= 'true' or tonumber(starts) < 1) then return { 'lost', holder } end
    if isLate then return { 'late' } end
    redis.call('HSET', record, 'worker', worker, 'token', token, 'starts', starts - 1)
    return { 'yours', request }`,

  reclaim: `
    local id, worker = unpack(ARGV)
    if redis.call('EXISTS', recordOf(id)) == 1 then redis.call('HSETNX', recordOf(id), 'worker', worker) end`,

  finish: `
    local id, by, reply = unpack(ARGV)
    local record = recordOf(id)
    if redis.call('HEXISTS', record, 'request') == 0 then return end
    local channel, keep, worker = unpack(redis.call('HMGET', record, 'channel', 'keep', 'worker'))
    redis.call('HSET', record, 'reply', reply)
    redis.call('HDEL', record, 'request')
    redis.call('PEXPIRE', record, keep)
    -- Redis drops a subscriber whose backlog grows large.
    local inline = #reply <= 16384 and ',"reply":' .. reply or ''
    redis.call('PUBLISH', channel, '{"type":"end","id":' .. cjson.encode(id) .. inline .. '}')
    if worker and worker ~= by then stop(worker, id) end`,

  forget: `
    local id = ARGV[1]
    local record = recordOf(id)
    local channel, worker = unpack(redis.call('HMGET', record, 'channel', 'worker'))
    if not channel then return 0 end
    if worker and redis.call('HEXISTS', record, 'request') == 1 then stop(worker, id) end
    redis.call('DEL', record)
    redis.call('SREM', channel, id)
    return worker and 0 or 1`,

  states: `
    local states = {}
    for index, id in ipairs(ARGV) do
      local record = recordOf(id)
      local keep, worker = unpack(redis.call('HMGET', record, 'keep', 'worker'))
      if not keep then states[index] = 'gone'
      elseif redis.call('HEXISTS', record, 'reply') == 1 then states[index] = 'ended'
      elseif not worker then states[index] = 'waiting'
      elseif not isAlive(worker) then states[index] = 'lost'
      else
        states[index] = 'running'
        -- A call that waits for a person may rightly run past its deadline.
        if redis.call('PTTL', record) < keep / 2 then redis.call('PEXPIRE', record, keep) end
      end
    end
    return states`,

  offers: `
    local workers = redis.call('SMEMBERS', prefix .. 'workers')
    table.sort(workers)
    local keys, edition = {}, ''
    for _, worker in ipairs(workers) do
      local key = prefix .. 'worker:' .. worker
      local revision = redis.call('HGET', key, 'revision')
      if not revision then redis.call('SREM', prefix .. 'workers', worker)
      elseif isAlive(worker) then
        table.insert(keys, key)
        edition = edition .. worker .. '@' .. revision .. ' '
      end
    end
    local answer = { edition }
    if edition == ARGV[1] then return answer end
    for _, key in ipairs(keys) do table.insert(answer, redis.call('HGET', key, 'offer')) end
    return answer`,
}

type Argument = string | number | string[]

export function runScript<Answer>({ redis, prefix }: Link, name: keyof typeof SCRIPTS, ...args: Argument[]) {
  const command = `dsh_${name}`
  if (!(command in redis)) redis.defineCommand(command, { numberOfKeys: 0, lua: PRELUDE + SCRIPTS[name] })
  return Reflect.get(redis, command).call(redis, prefix, ...args) as Promise<Answer>
}

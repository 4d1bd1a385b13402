/**
 * The script that gives a program its globals. It runs inside the sandbox, where the program could tamper with it, so
 * the limits that protect the host are kept outside. It is compiled for each program, so its length costs time.
 */
export const GUEST = `(maxCalls, maxConcurrent, names, call, log, timer, end) => {
  'use strict'
  const { parse, stringify } = JSON
  const calls = new Map(), failed = [], timers = new Map()
  let made = 0, sent = 0, answered = 0, lastTimer = 0

  class ToolError extends Error { name = 'ToolError' }

  const keepData = (key, value) => {
    if (typeof value !== 'object') {
      return typeof value === 'bigint' || (typeof value === 'number' && !isFinite(value)) ? String(value) : value
    }
    if (value === null || value.constructor === Object || Array.isArray(value)) return value
    if (value instanceof Promise) throw new TypeError((key ? '"' + key + '"' : 'The value') + ' is a promise. Await it.')
    if (value instanceof Error) return { ...value, name: value.name, message: value.message }
    if (value instanceof RegExp) return String(value)
    if (value instanceof Map && [...value.keys()].every((key) => typeof key === 'string')) return Object.fromEntries(value)
    return Symbol.iterator in value ? [...value] : value
  }
  const toJson = (value) => stringify(value, keepData)
  const show = (value) => {
    if (typeof value !== 'object' || value instanceof Error) return String(value)
    try { return toJson(value) } catch (error) { return '[' + error.message + ']' }
  }

  const send = (id, { name, json } = calls.get(id)) => call(id, stringify(name), json)
  const dispatch = () => { while (sent < made && sent - answered < maxConcurrent) send(++sent) }
  const invoke = (name, args = {}) => {
    // The stack is taken now, while the program's own line is on it.
    const entry = { name, site: new Error() }
    const promise = new Promise((resolve, reject) => {
      Object.assign(entry, { json: toJson(args) ?? 'null', resolve, reject })
      calls.set(++made, entry)
      // One too many jumps the queue, so that a flood is refused at once.
      if (made > maxCalls) send(made)
      dispatch()
    })
    // QuickJS does not report unhandled rejections, but await and then() both read a promise's constructor.
    return Object.defineProperty(promise, 'constructor', { get: () => (entry.isAwaited = true) && Promise })
  }

  let known
  const has = (_, name) => (known ??= parse(names())).includes(name)
  // Any name can be called, so that a wrong one gets the pipeline's suggestion.
  const get = (_, name) =>
    typeof name === 'symbol' || ((name === 'then' || name === 'toJSON') && !has(_, name))
      ? undefined
      : (args) => invoke(name, args)
  globalThis.tools = new Proxy({}, {
    get,
    has,
    ownKeys: () => parse(names()),
    getOwnPropertyDescriptor: (_, name) =>
      has(_, name) ? { value: get(_, name), enumerable: true, configurable: true } : undefined,
  })

  const print = (...values) => void log(stringify('' + values.map(show).join(' ')))
  globalThis.console = { log: print, info: print, warn: print, error: print, debug: print, dir: print, table: print }
  globalThis.setTimeout = (work, ms, ...args) => {
    timers.set(++lastTimer, () => work(...args))
    timer(lastTimer, Math.max(+ms || 0, 0))
    return lastTimer
  }
  globalThis.clearTimeout = (id) => void (timers.delete(id) && timer(id, -1))

  const looseEnds = () => {
    const abandoned = new Set(), unheard = []
    for (const { name } of calls.values()) abandoned.add(name)
    for (const { name, message, isAwaited } of failed) if (!isAwaited) unheard.push(name + ': ' + message)
    return { abandoned: [...abandoned], unheard }
  }
  const fail = (error) => {
    const { code, tool } = error instanceof ToolError ? error : {}
    end(stringify({ ...looseEnds(), thrown: { message: show(error), stack: error?.stack, code, tool } }))
  }
  const succeed = (value) => end(stringify(looseEnds()), toJson(value) ?? 'null')

  return {
    start: (program) => void program().then(succeed).catch(fail),
    async wake(id) {
      const work = timers.get(id)
      timers.delete(id)
      try { await work() } catch (error) { fail(error) }
    },
    answer(id, json, isError) {
      const entry = calls.get(id), { name, resolve, reject, site } = entry
      calls.delete(id)
      // The promise and its entry would hold each other, and so the value, until the engine next looks for cycles.
      entry.resolve = entry.reject = entry.json = undefined
      answered++
      dispatch()
      if (!isError) return resolve(parse(json))
      const { code, message } = parse(json)
      if (!entry.isAwaited) failed.push(Object.assign(entry, { message }))
      reject(Object.assign(new ToolError(message), { code, tool: name, stack: site.stack }))
    },
  }
}`

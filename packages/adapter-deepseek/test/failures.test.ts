import { once } from 'node:events'
import { inspect } from 'node:util'
import { describe, expect, test, vi } from 'vitest'
import { DeepSeekAdapter } from '../src/index.ts'
import { adapterFor, ask, event, listen, read, refusal, serve, sse, standIn, text, user } from './support.ts'

describe('before any output', () => {
  test.each([
    [400, 'Bad format', 'BAD_REQUEST', 1],
    [400, "This model's maximum context length is 9 tokens", 'CONTEXT_OVERFLOW', 1],
    [500, 'the request exceeds the available context size', 'CONTEXT_OVERFLOW', 1],
    [400, 'Content Exists Risk', 'CONTENT_FILTER', 1],
    [401, 'Wrong key', 'AUTH', 1],
    [402, 'Insufficient Balance', 'BALANCE', 1],
    [413, 'Too large', 'CONTEXT_OVERFLOW', 1],
    [422, 'Bad parameter', 'BAD_REQUEST', 1],
    [408, 'Slow', 'TIMEOUT', 3],
    [429, 'Busy', 'RATE_LIMIT', 3],
    [500, 'Oops', 'SERVER', 3],
    [503, 'Overloaded', 'SERVER', 3],
    [504, 'Gateway', 'SERVER', 3],
  ])('%i "%s" is %s after %i requests', async (status, message, code, requests) => {
    const model = await standIn(() => ({ status, message }))
    const { error, retries } = await ask(adapterFor(model, { maxRetries: 2 }))
    expect(error).toMatchObject({ code, status, message: expect.stringContaining(message), retryable: false })
    expect([model.requests.length, retries.length]).toEqual([requests, requests - 1])
  })

  test('every passing fault is retried with the same body, and announced', async () => {
    const faults = [
      { fault: 'drop' },
      { fault: 'no-done' },
      { fault: 'error-event' },
      {},
      { finish: 'insufficient_system_resource' },
    ]
    const model = await standIn([...faults, 'At last.'])
    const { blocks, retries } = await ask(adapterFor(model))
    expect(blocks).toEqual([text('At last.')])
    expect(retries.map(({ attempt, error }) => `${attempt} ${error.code}`)).toEqual([
      '1 NETWORK',
      '2 INTERRUPTED',
      '3 SERVER',
      '4 EMPTY_RESPONSE',
      '5 INTERRUPTED',
    ])
    expect(new Set(model.bodies).size).toBe(1)
  })

  test.each([() => '60', () => new Date(Date.now() + 60_000).toUTCString()])(
    'Retry-After sets the wait, which can be cancelled: %#',
    async (header) => {
      const model = await standIn([{ status: 429, headers: { 'retry-after': header() } }])
      const controller = new AbortController()
      const onRetry = vi.fn(() => controller.abort())
      expect((await ask(adapterFor(model), { signal: controller.signal, onRetry })).kind).toBe('aborted')
      expect(onRetry.mock.calls[0][0].delayMs).toBeGreaterThan(50_000)
      expect(model.requests).toHaveLength(1)
    },
  )

  test('a retired model is answered with the current ones', async () => {
    expect((await ask(adapterFor(await standIn([]), { model: 'deepseek-chat' }))).error.message).toMatch(
      /Model Not Exist.*deepseek-flash/,
    )
  })

  test('a server that is not running is named', async () => {
    const model = await standIn([])
    await model.close()
    const { error } = await ask(adapterFor(model, { maxRetries: 1 }))
    expect(error).toMatchObject({
      code: 'NETWORK',
      message: expect.stringMatching(/127\.0\.0\.1.*Is the server running/),
    })
  })

  test.each([
    ['<!doctype html><p>Welcome', 'BAD_RESPONSE'],
    ['{"error":{"message":"No credit","code":402}}', 'BALANCE'],
    ['data: {"error":{"message":"Slow down","code":429}}\n\n', 'RATE_LIMIT'],
    ['{"code":401,"msg":"令牌已过期"}', 'AUTH'],
    ['{"base_resp":{"status_code":1008,"status_msg":"insufficient balance"}}', 'BALANCE'],
    ['error: {"code":400,"type":"exceed_context_size_error"}', 'CONTEXT_OVERFLOW'],
    ['data: null\n\n', 'BAD_RESPONSE'],
    [event({ content: [1] }), 'BAD_RESPONSE'],
    [sse([], 'content_filter'), 'CONTENT_FILTER'],
    ['', 'INTERRUPTED'],
  ])('the 200 body %j is %s', async (raw, code) => {
    expect((await read(raw)).error).toMatchObject({ code, retryable: false })
  })

  test('https to a plain server is not retried', async () => {
    const { url } = await standIn([])
    const { error, retries } = await ask(adapterFor({ url: url.replace('http', 'https') }))
    expect([error.message, retries]).toEqual([expect.stringContaining('TLS failed'), []])
  })

  test('a request of the wrong shape is a failure, not a throw', async () => {
    const { error } = await ask(adapterFor(await standIn([])), { messages: [{ role: 'user', content: 'plain' }] })
    expect(error).toMatchObject({ code: 'BAD_REQUEST', retryable: false })
  })
})

describe('what an error means', () => {
  const failureAt = async (reply) => {
    const server = await serve(() => reply)
    return { ...(await ask(adapterFor(server))).error, requests: server.requests.length }
  }

  test.each([
    ['OpenAI', { message: 'Please shorten it.', code: 'context_length_exceeded' }, undefined],
    ['OpenAI, of input', 'Input tokens exceed the configured limit of 272000 tokens.', 272_000],
    ['DeepSeek', "This model's maximum context length is 131072 tokens. However, you requested 140000 tokens", 131_072],
    ['vLLM', "You passed 4097 input tokens. However, the model's context length is only 4096 tokens", 4096],
    ['vLLM, of a prompt', 'The decoder prompt (length 9000) is longer than the maximum model length of 8192.', 8192],
    ['SGLang', "The input (9000 tokens) is longer than the model's context length (8192 tokens).", 8192],
    ['llama.cpp', { message: 'Too much.', type: 'exceed_context_size_error', n_ctx: 2048 }, 2048],
    ['a gateway', 'Input length 5200 exceeds the maximum allowed input length of 4096 tokens.', 4096],
    ['a gateway that counts first', 'Input length 5,200 exceeds the maximum context length of 4,096 tokens.', 4096],
    ['Claude', 'prompt is too long: 210000 tokens > 200000 maximum', 200_000],
    ['Gemini', 'The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).', 1_048_576],
    ['Kimi', 'Invalid request: Your request exceeded model token limit: 262144', 262_144],
    ['Qwen', 'Range of input length should be [1, 129024]', 129_024],
    ['GLM', 'Prompt 超长', undefined],
    ['GLM, in English', 'Prompt exceeds max length', undefined],
    ['MiniMax', 'invalid params, context window exceeds limit (2013)', undefined],
    ['Groq', 'Please reduce the length of the messages or completion.', undefined],
    ['Copilot', 'prompt token count of 130000 exceeds the limit of 128000', 128_000],
    ['LM Studio', 'The number of tokens to keep from the initial prompt is greater than the context length', undefined],
    [
      'OpenRouter',
      {
        message: 'Provider returned error',
        metadata: { raw: '{"error":{"message":"prompt is too long: 9 tokens > 8 maximum"}}' },
      },
      8,
    ],
  ])('an overflow from %s', async (_, error, window) => {
    const { code, contextWindow } = await failureAt(refusal(400, error))
    expect([code, contextWindow]).toEqual(['CONTEXT_OVERFLOW', window])
  })

  test.each([
    ['a spent quota', refusal(429, { message: 'No credit is left.', code: 'insufficient_quota' }), 'BALANCE', 1],
    ['a spent balance, in Chinese', refusal(429, { message: '余额不足，请充值。', code: '1113' }), 'BALANCE', 1],
    ['a spent balance as a 400', refusal(400, 'Your credit balance is too low.'), 'BALANCE', 1],
    ['a spent quota in a stream', 'data: {"error":{"message":"No.","type":"insufficient_quota"}}\n\n', 'BALANCE', 1],
    ['a quota for the minute', refusal(429, 'You exceeded your current quota. Retry in 20s.'), 'RATE_LIMIT', 6],
    [
      "Qwen's limit for the minute",
      refusal(429, {
        message: 'Allocated quota exceeded, please increase your quota limit.',
        code: 'insufficient_quota',
      }),
      'RATE_LIMIT',
      6,
    ],
    ['a limit on tokens a minute', refusal(429, 'Input tokens exceed the limit for this minute.'), 'RATE_LIMIT', 6],
    ['a wrong key in a list', { status: 400, json: [{ error: { message: 'API key not valid.' } }] }, 'AUTH', 1],
    ['a filter named only by its code', refusal(400, { message: 'No.', code: 'content_filter' }), 'CONTENT_FILTER', 1],
    ['an answer limit that is too high', refusal(400, 'max_tokens is too large: 99999.'), 'BAD_REQUEST', 1],
  ])('%s', async (_, reply, code, requests) => {
    expect(await failureAt(reply)).toMatchObject({ code, requests })
  })

  test("a gateway's failure shows the cause behind it", async () => {
    const error = { message: 'Provider returned error', metadata: { raw: 'temperature is out of range' } }
    expect((await failureAt(refusal(400, error))).message).toBe(
      'The server answered 400: Provider returned error: temperature is out of range.',
    )
  })
})

describe('after output', () => {
  test.each([
    [{ fault: 'drop' }, 'NETWORK'],
    [{ fault: 'no-done' }, 'INTERRUPTED'],
    [{ fault: 'error-event' }, 'SERVER'],
    [{ finish: 'aborted' }, 'INTERRUPTED'],
  ])('%j ends every block and leaves the retry to the caller', async (fault, code) => {
    const model = await standIn([{ text: 'Half', calls: [{ name: 'add', arguments: '{"a"' }], ...fault }])
    expect(await ask(adapterFor(model))).toMatchObject({
      blocks: [text('Half'), { arguments: '{"a"' }],
      error: { code, retryable: true },
      retries: [],
    })
  })

  test.each([
    ['an event named error', 'event: error\ndata: {"message":"出错了"}'],
    ['an event named error, in plain text', 'event: error\ndata: 出错了'],
    ['a field named error', 'error: {"code":500,"message":"出错了"}'],
    ['a line with no field', '{"error":{"message":"出错了"}}'],
    ['a code and a message', 'data: {"code":"InternalError","msg":"出错了"}'],
  ])('%s is a failure, though [DONE] follows', async (_, report) => {
    const { error } = await read(`${event({ content: 'Half' })}${report}\n\ndata: [DONE]\n\n`)
    expect(error).toMatchObject({ code: 'SERVER', message: 'The server failed: 出错了.', retryable: true })
  })

  test.each([
    ['MAX_TOKENS', 'max-tokens'],
    ['model_context_window_exceeded', 'max-tokens'],
    ['SAFETY', 'CONTENT_FILTER'],
    ['function_call_filter: MALFORMED_FUNCTION_CALL', 'INTERRUPTED'],
  ])('the finish reason %s is %s', async (finish, outcome) => {
    const { kind, error } = await read(sse([{ content: 'Half' }], finish))
    expect(error?.code ?? kind).toBe(outcome)
  })

  test('reasoning without an answer is empty', async () => {
    expect((await read(sse([{ reasoning_content: 'Hm' }]))).error).toMatchObject({
      code: 'EMPTY_RESPONSE',
      retryable: true,
    })
  })
})

describe('waiting', () => {
  test('silence times out, before the headers or after them', async () => {
    for (const server of [await listen(() => {}), await standIn([{ fault: 'hang' }])]) {
      expect((await ask(adapterFor(server, { idleTimeoutMs: 30, maxRetries: 0 }))).error.code).toBe('TIMEOUT')
    }
  })

  test('keep-alive comments hold the timeout off', async () => {
    const server = await listen((_, response) => {
      const beat = setInterval(() => response.write(': keep-alive\n\n'), 20)
      setTimeout(() => clearInterval(beat) ?? response.end(sse([{ content: 'Yes' }])), 1500)
    })
    expect((await ask(adapterFor(server, { idleTimeoutMs: 1000, maxRetries: 0 }))).kind).toBe('stop')
  })

  test('a slow reader is not mistaken for a silent server', async () => {
    const model = await standIn([{ text: 'One part'.repeat(30), delayMs: 50 }])
    const pause = (chunk) => chunk.type === 'block-start' && new Promise((resolve) => setTimeout(resolve, 1200))
    expect((await ask(adapterFor(model, { idleTimeoutMs: 1000 }), {}, pause)).kind).toBe('stop')
  })

  test.each(['abort', 'break'])('%s closes the connection', async (how) => {
    let closed = Promise.resolve('never asked')
    const server = await listen((_, response) => {
      closed = once(response, 'close')
      response.write(event({ content: 'Half' }))
    })
    const controller = new AbortController()
    if (how === 'abort') {
      const answer = await ask(adapterFor(server), { signal: controller.signal }, () => controller.abort())
      expect(answer).toMatchObject({ blocks: [text('Half')], kind: 'aborted' })
    } else for await (const _ of adapterFor(server).stream({ messages: [user('Hi')] })) break
    expect(await closed).toEqual([])
  })

  test('a request cancelled beforehand is not sent', async () => {
    const model = await standIn(['Yes'])
    expect((await ask(adapterFor(model), { signal: AbortSignal.abort() })).kind).toBe('aborted')
    expect(model.requests).toEqual([])
  })

  test('[DONE] ends the answer even if the response stays open', async () => {
    const server = await listen((_, response) => response.write(sse([{ content: 'Yes' }])))
    expect((await ask(adapterFor(server))).kind).toBe('stop')
  })
})

describe('keys', () => {
  const apiKey = 'sk-0123456789/abcdef'

  test.each([
    { status: 401, message: `Wrong key ${apiKey}, or ${encodeURIComponent(apiKey)}` },
    { status: 500, message: `${'x'.repeat(965)}${apiKey}` },
    { fault: 'error-event', message: apiKey },
    { raw: `data: {"key":"${apiKey}\n\n` },
  ])('are hidden when the server echoes them: %#', async (reply) => {
    const adapter = adapterFor(await standIn(() => reply), { apiKey, maxRetries: 1 })
    const answer = await ask(adapter)
    expect(answer.error.message).toContain('***')
    expect(inspect([answer, adapter], { depth: null })).not.toContain('sk-01')
  })

  test('are hidden when they sit in the URL', async () => {
    const server = await listen((request, response) =>
      response.writeHead(404).end(`${request.url} ${request.headers.authorization} hunter2`),
    )
    const url = `${server.url.replace('//', '//me:hunter2@')}/token-0123456789abcdefgh/v1?key=query-secret`
    expect((await ask(adapterFor({ url }))).error.message).toContain('/***/v1/chat/completions?key=*** Basic *** ***')
  })

  test('a short placeholder key does not garble messages', async () => {
    const model = await standIn([{ status: 400, message: 'Unexpected text' }])
    expect((await ask(adapterFor(model, { apiKey: 'x' }))).error.message).toContain('Unexpected text')
  })

  test('do not follow a redirect', async () => {
    const elsewhere = await standIn(['Yes'])
    const model = await standIn([{ status: 307, headers: { location: `${elsewhere.url}/chat/completions` } }])
    expect((await ask(adapterFor(model, { apiKey }))).error).toMatchObject({
      code: 'BAD_RESPONSE',
      message: expect.stringContaining(elsewhere.url),
    })
    expect(elsewhere.requests).toEqual([])
  })

  test.each([
    [{ baseURL: 'localhost:8000' }, /http:\/\//],
    [{ baseURL: 'http://127.0.0.1:1', apiKey: 'sk-密钥' }, /not ASCII/],
  ])('%j cannot be used, and says why', async (config, advice) => {
    const adapter = new DeepSeekAdapter(config)
    expect(adapter.setupAdvice).toMatch(advice)
    expect((await ask(adapter)).error).toEqual({
      code: 'NOT_CONFIGURED',
      message: adapter.setupAdvice,
      retryable: false,
    })
  })
})

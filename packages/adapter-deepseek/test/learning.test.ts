import { describe, expect, test } from 'vitest'
import { adapterFor, ask, assistant, refusal, serve, sse, text, tool, user } from './support.ts'

const YES = sse([{ content: 'Yes' }])
const chats = ({ requests }) => requests.filter(({ route }) => route.endsWith('/completions')).map(({ body }) => body)

/** Serves only under /v1, and only the models that it lists. */
const serverOf = (...models) =>
  serve(({ route, body }) => {
    if (route === 'GET /v1/models') return { json: { data: models } }
    if (route !== 'POST /v1/chat/completions') return undefined
    return models.some(({ id }) => id === body.model)
      ? YES
      : refusal(404, `The model \`${body.model}\` does not exist.`)
  })

describe('with no model named', () => {
  test("the server's only one is used, with its window and dialect", async () => {
    const server = await serverOf({ id: '通义', owned_by: 'vllm', max_model_len: 8000 })
    const adapter = adapterFor(server, { model: undefined })
    expect((await ask(adapter, { thinking: false })).kind).toBe('stop')
    expect(chats(server)).toMatchObject([{ model: '通义', chat_template_kwargs: { thinking: false } }])
    expect([adapter.defaults.model, adapter.contextWindow]).toEqual(['通义', 6000])
  })

  test('the list is asked for once', async () => {
    const server = await serverOf({ id: 'qwen' })
    const adapter = adapterFor({ url: `${server.url}/v1` }, { model: undefined })
    await ask(adapter)
    await ask(adapter)
    expect(server.requests.map(({ route }) => route.split(' ')[0])).toEqual(['GET', 'POST', 'POST'])
  })

  test.each([
    ['several', [{ id: 'qwen' }, { id: 'gemma' }], /DSH_MODEL.*qwen, gemma/],
    ['none', [], /has no models/],
  ])('a server with %s is sent no chat', async (_, models, advice) => {
    const server = await serverOf(...models)
    const { error } = await ask(adapterFor(server, { model: undefined }))
    expect([error.code, error.message, chats(server)]).toEqual(['NOT_CONFIGURED', expect.stringMatching(advice), []])
  })

  test('a server with a key is taken for a gateway to DeepSeek until it says otherwise', async () => {
    const server = await serverOf({ id: 'qwen' })
    const adapter = adapterFor({ url: `${server.url}/v1` }, { model: undefined, apiKey: 'sk-test' })
    await ask(adapter, adapter.defaults)
    await ask(adapter, adapter.defaults)
    expect(chats(server).map(({ model }) => model)).toEqual(['deepseek-flash', 'qwen', 'qwen'])
  })
})

test('a model that is named is never swapped for another', async () => {
  const { error } = await ask(adapterFor(await serverOf({ id: 'qwen' }), { model: 'qwem' }))
  expect(error.message).toMatch(/`qwem` does not exist.*one of the server's: qwen/)
})

describe('thinking', () => {
  const tools = [tool('add')]
  const refusingTools = () =>
    serve(({ body }) =>
      body.tools && body.reasoning_effort !== 'none'
        ? refusal(
            400,
            "Function tools with reasoning_effort are not supported. Use /v1/responses or set reasoning_effort to 'none'.",
          )
        : YES,
    )

  test('goes off, with one notice, for a model that takes tools no other way', async () => {
    const server = await refusingTools()
    const adapter = adapterFor(server, { dialect: 'openai' })
    expect((await ask(adapter, { tools })).notices).toEqual([expect.stringContaining('thinking is off')])
    expect(await ask(adapter, { tools })).toMatchObject({ kind: 'stop', notices: [] })
    expect(server.requests).toHaveLength(3)
  })

  test.each([undefined, 'none'])('goes off behind a gateway too, with the effort %s', async (reasoningEffort) => {
    expect((await ask(adapterFor(await refusingTools(), { reasoningEffort }), { tools })).kind).toBe('stop')
  })

  test('stays at the effort that was asked for', async () => {
    const adapter = adapterFor(await refusingTools(), { dialect: 'openai', reasoningEffort: 'high' })
    expect((await ask(adapter, { tools })).error.code).toBe('BAD_REQUEST')
  })

  test('is left unsaid for a model that has no such switch', async () => {
    const server = await serve(({ body }) =>
      body.reasoning_effort ? refusal(400, "Unsupported parameter: 'reasoning_effort'") : YES,
    )
    expect((await ask(adapterFor(server, { dialect: 'openai' }), { thinking: false })).kind).toBe('stop')
  })
})

test('GPT behind a gateway is known by its refusal of max_tokens', async () => {
  const message =
    "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
  const server = await serve(({ body }) => (body.max_tokens ? refusal(400, message) : YES))
  await ask(adapterFor(server, { maxTokens: 50 }))
  expect(chats(server)).toMatchObject([{ max_tokens: 50 }, { max_completion_tokens: 50 }])
})

test('an Ollama that cannot render a prompt is held to its window by an estimate', async () => {
  const server = await serve(({ route, body }) => {
    if (route === 'GET /api/ps') return { json: { models: [{ name: 'qwen:latest', context_length: 100 }] } }
    return body.stream ? YES.replace('{"choices"', '{"system_fingerprint":"fp_ollama","choices"') : { json: {} }
  })
  const adapter = adapterFor({ url: `${server.url}/v1` }, { model: 'qwen' })
  const messages = [user('word '.repeat(200)), assistant(text('Yes')), user('So?')]
  expect(await ask(adapter, { messages })).toMatchObject({ blocks: [], error: { contextWindow: 100 } })
  expect((await ask(adapter)).kind).toBe('stop')
})

describe('images', () => {
  const photo = { role: 'user', content: [text('这是什么？'), { type: 'image', mediaType: 'image/png', data: 'QUJD' }] }
  const sawImage = (server) => chats(server).map((body) => JSON.stringify(body).includes('QUJD'))
  const refusing = (reply) => serve(({ body }) => (JSON.stringify(body).includes('QUJD') ? reply : YES))

  test('are sent to a server that takes them', async () => {
    const server = await serve(() => YES)
    expect((await ask(adapterFor(server), { messages: [photo] })).notices).toEqual([])
    expect(sawImage(server)).toEqual([true])
  })

  test.each([
    refusal(500, 'image input is not supported'),
    refusal(404, 'No endpoints found that support image input'),
    refusal(400, 'messages[0].content must be a string'),
  ])('become placeholders after $json.error.message, with a notice for each new one', async (reply) => {
    const server = await refusing(reply)
    const adapter = adapterFor({ url: `${server.url}/v1` })
    const later = [photo, assistant(text('Yes'))]
    expect(await ask(adapter, { messages: [photo] })).toMatchObject({
      kind: 'stop',
      retries: [],
      notices: [expect.stringContaining(reply.json.error.message)],
    })
    expect((await ask(adapter, { messages: [...later, user('So?')] })).notices).toEqual([])
    expect((await ask(adapter, { messages: [...later, photo] })).notices).toEqual([
      expect.stringContaining('no images'),
    ])
    expect([sawImage(server), adapter.takesImages]).toEqual([[true, false, false, false], false])
  })

  test("one broken image does not stop other people's", async () => {
    const adapter = adapterFor(await refusing(refusal(400, 'Failed to decode image')))
    expect((await ask(adapter, { messages: [photo] })).notices).toHaveLength(1)
    expect(adapter.serialize({ messages: [photo] })).toContain('QUJD')
  })

  test('are not blamed for a refusal that stays without them', async () => {
    const adapter = adapterFor(await serve(() => refusal(400, 'temperature is out of range')))
    expect(await ask(adapter, { messages: [photo] })).toMatchObject({ error: { code: 'BAD_REQUEST' }, notices: [] })
    expect(adapter.takesImages).toBeUndefined()
  })
})

test('an image of a type that is not sent gets a notice', async () => {
  const photo = { type: 'image', mediaType: 'image/heic', data: 'AAAA' }
  const server = await serve(() => sse([{ content: 'Noted.' }]))
  const { notices } = await ask(adapterFor(server), { messages: [{ role: 'user', content: [photo] }] })
  expect(notices).toEqual([expect.stringContaining('a placeholder for image/heic')])
})

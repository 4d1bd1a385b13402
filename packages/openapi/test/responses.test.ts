import { once } from 'node:events'
import { gzipSync } from 'node:zlib'
import { expect, it } from 'vitest'
import { answering, content, documentWith, integer, object, shop } from './support.ts'

const order = object({ id: integer }, { required: ['id'], additionalProperties: false })
const document = documentWith('GET /x', { responses: { 200: content(order) } })
const resultFor = async (answer, config) => (await shop(document, { answer, ...config })).call()
const typed = (type) => ({ 'content-type': type })

it.each([
  ['JSON that breaks its schema', answering(200, { id: 'seven', extra: null }), { id: 'seven', extra: null }],
  [
    'JSON that looks like a returned failure',
    answering(200, { error: true, message: 'x' }),
    { error: true, message: 'x' },
  ],
  ['JSON under another type', answering(200, '{"id":7}', typed('text/html')), { id: 7 }],
  ['JSON with a byte order mark', answering(200, '\ufeff{"id":7}', typed('application/json')), { id: 7 }],
  ['broken JSON, as text', answering(200, '{"id":', typed('application/json')), '{"id":'],
  ['text', answering(200, '007', typed('text/plain')), '007'],
  ['text in GBK', answering(200, Buffer.from('c2ccb2e8', 'hex'), typed('text/plain; charset=GBK')), '绿茶'],
  ['compressed JSON', answering(200, gzipSync('{"id":7}'), { 'content-encoding': 'gzip' }), { id: 7 }],
  ['no body, as null', answering(204), null],
  ['no body that is said to be compressed', answering(204, '', { 'content-encoding': 'gzip' }), null],
  [
    'a file',
    answering(200, Buffer.from([0, 255]), typed('application/zip')),
    { mediaType: 'application/zip', data: 'AP8=' },
  ],
  [
    'an integer too long for a number, as text',
    answering(
      200,
      '{"id":1234567890123456789,"n":0.12345678901234567,"s":"a 1234567890123456789"}',
      typed('application/json'),
    ),
    { id: '1234567890123456789', n: Number('0.12345678901234567'), s: 'a 1234567890123456789' },
  ],
  [
    'a decimal too long for a number, as text',
    answering(200, '[1234567890123456.78,1.500000000000000000]', typed('application/json')),
    ['1234567890123456.78', 1.5],
  ],
  ['a number too large for a float, as text', answering(200, '[1e400]', typed('application/json')), ['1e400']],
  [
    'text in a charset that it does not name, as bytes',
    answering(200, Buffer.from('c2ccb2e8', 'hex'), typed('text/csv')),
    { mediaType: 'text/csv', data: 'wsyy6A==' },
  ],
])('delivers %s', async (_, answer, value) => {
  expect(await resultFor(answer)).toMatchObject({ isError: false, value })
})

it('shows a model an image, and only the size of another file', async () => {
  const bytes = Buffer.from([0, 255])
  expect((await resultFor(answering(200, bytes, typed('image/png')))).content).toEqual([
    { type: 'image', mediaType: 'image/png', data: 'AP8=' },
  ])
  expect((await resultFor(answering(200, bytes, typed('application/zip')))).content[0].text).toBe(
    '[application/zip, 2 bytes]',
  )
})

it('tells a model what an answer with no body has to say', async () => {
  expect((await resultFor(answering(201, '', { location: '/x/7' }))).content[0].text).toBe(
    '201 Created\nlocation: /x/7',
  )
  const head = await shop(documentWith('HEAD /x'), { answer: answering(200, '', { 'content-length': '99' }) })
  expect((await head.call()).content[0].text).toBe('200 OK\ncontent-length: 99')
})

it("gives a refusal's status and body", async () => {
  expect((await resultFor(answering(422, { message: '库存不足' }))).error).toMatchObject({
    code: 'HTTP_422',
    message: 'GET /x answered 422 Unprocessable Entity.\n{"message":"库存不足"}',
  })
  expect((await resultFor(answering(500, 'x'.repeat(9000)))).error.message).toMatch(/\nx{4000}… \(9000 characters\)$/)
})

it('stops reading at the size limit, also of what is unpacked', async () => {
  const endless = (_, response) => response.write('x'.repeat(2000))
  for (const answer of [endless, answering(200, gzipSync('x'.repeat(100_000)), { 'content-encoding': 'gzip' })]) {
    expect((await resultFor(answer, { maxResponseBytes: 1000 })).error).toMatchObject({
      code: 'LIMIT',
      message: expect.stringContaining('over the limit of 1000 bytes'),
    })
  }
})

it('does not take half an answer for a whole one', async () => {
  const answer = (_, response) => response.write('[1,', () => response.destroy())
  expect((await resultFor(answer)).error.code).toBe('NETWORK')
})

it('hangs up when the call is cancelled', async () => {
  const controller = new AbortController()
  let closed: Promise<unknown>
  const answer = (_, response) => {
    closed = once(response, 'close')
    controller.abort()
  }
  const api = await shop(document, { answer })
  expect((await api.call({}, { signal: controller.signal })).error.code).toBe('ABORTED')
  await closed
})

it.each(['GET', 'POST'])('loses no %s to a kept connection that the server has given up', async (method) => {
  const used = new WeakSet()
  const answer = (request, response) => {
    if (used.has(response.socket)) return response.socket.destroy()
    used.add(response.socket)
    answering(200, { id: 7 })(request, response)
  }
  const api = await shop(documentWith(`${method} /x`), { answer })
  for (let count = 0; count < 3; count++) expect(await api.call()).toMatchObject({ value: { id: 7 } })
  if (method === 'POST') expect(api.requests).toHaveLength(3)
})

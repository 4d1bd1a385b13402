export const failure = (status: number, code: number, message: string, headers?: Record<string, string>): Response =>
  Response.json({ jsonrpc: '2.0', id: null, error: { code, message } }, { status, headers })

/** The same response, which calls `onEnd` once its body has been sent or its reader has gone. */
export function whenEnded(response: Response, onEnd: () => void): Response {
  if (!response.body) {
    onEnd()
    return response
  }
  const { readable, writable } = new TransformStream()
  response.body.pipeTo(writable).then(onEnd, onEnd)
  return new Response(readable, response)
}

// No OpenAPI parser is used. Those dereference or upgrade a whole document, which alone takes about the time and memory
// of this whole load, and one broken reference then fails every operation. js-yaml and JSON.parse read the text.
import { realpathSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { isRecord } from '@x/dsh-tools/internal'
import { headersFor, urlProblem } from '@x/tool-service/internal'
import type { Settings } from '../config.ts'
import { exchange } from '../request/http.ts'
import { MAX_DOCUMENT_BYTES, parseDocument, parseFile } from './parse.ts'
import { References } from './references.ts'
import type { Root } from './types.ts'

const DOWNLOAD_LIMIT_MS = 20_000

export interface Document {
  root: Root
  references: References
  /** Where it was downloaded from, unless it is a file. */
  url?: URL
}

export async function loadDocument(settings: Settings): Promise<Document> {
  if (/^https?:/i.test(settings.document)) return download(settings)
  const given = resolve(settings.document)
  const root = checked(parseFile(given), given)
  const file = realpathSync(given)
  const folder = settings.referenceRoot === undefined ? dirname(file) : realpathSync(settings.referenceRoot)
  return { root, references: new References(root, { file, folder }) }
}

async function download(settings: Settings): Promise<Document> {
  const problem = urlProblem('document', settings.document)
  if (problem) throw new Error(problem)
  const url = new URL(settings.document)
  // The query may hold a key.
  const label = url.origin + url.pathname
  const isAtApi = !settings.baseURL || new URL(settings.baseURL).origin === url.origin
  const headers = isAtApi && typeof settings.headers !== 'function' ? await headersFor(settings, undefined) : {}
  const limits = { maxBytes: MAX_DOCUMENT_BYTES, timeoutMs: DOWNLOAD_LIMIT_MS }
  const answer = await exchange({ method: 'GET', url, headers }, limits).catch((error: Error) => {
    throw new Error(`${label} could not be read: ${error.message}.`)
  })
  if (answer.status >= 300) {
    const advice = answer.headers.location ? ' A redirect is followed only within the origin: give the final URL.' : ''
    throw new Error(`${label} answered ${answer.statusLine}.${advice}`)
  }
  const root = checked(parseDocument(answer.body, label), label)
  return { root, references: new References(root), url: answer.request.url }
}

function checked(root: unknown, label: string): Root {
  // Unquoted in YAML, 2.0 and 3.0 are numbers.
  if (isRecord(root) && (/^3(\.|$)/.test(String(root.openapi)) || /^2(\.0|$)/.test(String(root.swagger)))) return root
  throw new Error(`${label} is not an OpenAPI document: it has neither "openapi: 3.x" nor "swagger: 2.0" at its top.`)
}

import { messageOf } from '@x/dsh-tools'
import { isRecord } from '@x/dsh-tools/internal'
import { mendName } from '@x/dsh-tools/wire'
import type { Document } from './load.ts'
import { withFlags } from './slips.ts'
import { upgrade } from './swagger.ts'
import type { OperationObject, PathItem } from './types.ts'

export const METHODS: readonly string[] = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS', 'TRACE']
const MAX_NAME = 64

export interface Operation {
  /** The tool's name after `api__`. */
  name: string
  /** The document's own name for it. */
  id: string | undefined
  method: string
  path: string
  tags: string[]
  /** The operation as OpenAPI 3, with what it inherits. Throws if a reference cannot be followed. */
  read(): OperationObject
}

export function operationsOf(document: Document, api: string, warn: (text: string) => void): Operation[] {
  const { root, references } = document
  const operations = Object.entries(references.follow(root.paths) ?? {}).flatMap(([path, item]) => {
    try {
      return path.startsWith('x-') ? [] : operationsAt(path, references.follow(item) ?? {}, document)
    } catch (error) {
      warn(`skipped ${path}: ${messageOf(error)}`)
      return []
    }
  })
  const counts = new Map<string, number>()
  for (const { name } of operations) counts.set(name, (counts.get(name) ?? 0) + 1)
  const room = MAX_NAME - `${api}__`.length
  // Both of two namesakes change, so that what a name means, and trusts, does not depend on the document's order.
  return operations.map((operation) => {
    const { name, method, path } = operation
    if (counts.get(name) === 1 && name.length <= room) return operation
    const digest = mendName(`${method} ${path}`).slice(-6)
    return { ...operation, name: `${name.slice(0, Math.max(room - 7, 8))}_${digest}` }
  })
}

function operationsAt(path: string, item: PathItem, document: Document): Operation[] {
  return Object.entries(item).flatMap(([key, given]) => {
    const method = key.toUpperCase()
    if (!METHODS.includes(method) || !isRecord(given)) return []
    const own: OperationObject = document.references.follow(given)
    const id = own.operationId ? String(own.operationId) : undefined
    const name = nameFor(id ?? '') || nameFor(`${key} ${path}`)
    return { name, id, method, path, tags: [own.tags ?? []].flat().map(String), read: () => read(own, item, document) }
  })
}

const nameFor = (text: string): string => text.match(/[\p{L}\p{N}_-]+/gu)?.join('_') ?? ''

function read(own: OperationObject, item: PathItem, { root, references, url }: Document): OperationObject {
  const all = [item.parameters ?? [], own.parameters ?? []].flat().map((each) => references.follow(each))
  if (!all.every((each) => each?.in && each.name !== undefined)) throw new Error('a parameter lacks "name" or "in".')
  const operation = {
    ...withFlags(own),
    parameters: [...new Map(all.map((each) => [`${each.in} ${each.name}`, withFlags(each)])).values()],
    servers: [own.servers, item.servers, root.servers].find((servers) => servers?.length),
    security: own.security ?? root.security,
  }
  return root.openapi ? operation : upgrade(operation, root, references, url)
}

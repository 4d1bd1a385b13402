import { randomUUID } from 'node:crypto'
import { basename, extname } from 'node:path'
import { type Json, type JsonObject, type JsonSchema, type ToolContext, ToolError } from '@x/dsh-tools'
import { branchesOf, isRecord } from '@x/dsh-tools/internal'
import type {} from '@x/fs'
import { withFlags } from '../document/slips.ts'
import { type Choice, kindOf } from './media.ts'
import { joinPairs, pairsOf, refuse, textOf, verbatim } from './styles.ts'

export interface Body {
  type: string
  bytes: Buffer
}

/** Gives an upload's bytes. */
export type ReadFile = (path: string) => Promise<Uint8Array>

/** Reads through `ctx.fs`, and so through the fence. */
export function fileReader(ctx: ToolContext, maxBytes: number): ReadFile {
  let room = maxBytes
  return async (path) => {
    const fs = ctx.get('fs')
    if (!fs) throw new Error('Nothing was sent. An upload needs the @x/fs plugin.')
    const { size, isFile } = await fs.stat(path)
    if (!isFile) refuse('body', `${path} is not a file`)
    room -= size
    if (room < 0)
      throw new ToolError('LIMIT', `Nothing was sent. ${path} takes the upload past its limit of ${maxBytes} bytes.`)
    return fs.readBytes(path)
  }
}

/** `root` is the tool's schema, in which `body` describes `value`. */
export async function encodeBody(value: Json, media: Choice, root: JsonSchema, read: ReadFile): Promise<Body> {
  const { type, kind } = media
  const shape = new Shape([root.properties?.body], root)
  if (kind === 'json') return { type, bytes: Buffer.from(shape.toJson(value)) }
  if (kind === 'bytes')
    return { type: await typeOfFile(String(value), type), bytes: Buffer.from(await read(String(value))) }
  if (kind === 'text') {
    return { type: /charset=/i.test(type) ? type : `${type}; charset=utf-8`, bytes: Buffer.from(textOf(value)) }
  }
  if (!isRecord(value)) return refuse('body', 'a form must be an object')
  if (kind === 'multipart') return multipart(value, media, shape, read)
  const pairs = Object.entries(value).flatMap(([name, field]) => {
    const how = withFlags(media.encoding?.[name] ?? {})
    return pairsOf(name, isStyled(how) ? field : itemsOf(field, how.contentType).map(textOf), how)
  })
  return { type, bytes: Buffer.from(joinPairs(pairs)) }
}

const isStyled = ({ style, explode }: { style?: string; explode?: boolean }): boolean =>
  (style ?? explode) !== undefined

/** A field with no style is repeated for each item of a list, unless it is declared as JSON. */
function itemsOf(field: Json, contentType = ''): Json[] {
  if (field === null) return []
  return Array.isArray(field) && kindOf(contentType) !== 'json' ? field : [field]
}

async function multipart(fields: JsonObject, media: Choice, shape: Shape, read: ReadFile): Promise<Body> {
  const boundary = randomUUID()
  const chunks: Uint8Array[] = []
  const add = (name: string, content: Uint8Array | string, type?: string, file?: string): void => {
    const disposition = `form-data; name=${quoted(name)}${file === undefined ? '' : `; filename=${quoted(file)}`}`
    const head = `--${boundary}\r\nContent-Disposition: ${disposition}\r\n${type ? `Content-Type: ${type}\r\n` : ''}\r\n`
    chunks.push(Buffer.from(head), typeof content === 'string' ? Buffer.from(content) : content, Buffer.from('\r\n'))
  }
  for (const [name, field] of Object.entries(fields)) {
    const how = withFlags(media.encoding?.[name] ?? {})
    const own = shape.at(name)
    if (own.isFile() || own.at(0).isFile()) {
      for (const path of itemsOf(field).map(String))
        add(name, await read(path), await typeOfFile(path, how.contentType), basename(path))
    } else if (isStyled(how)) {
      for (const [key, text] of pairsOf(name, field, how, verbatim)) add(key, text)
    } else {
      for (const item of itemsOf(field, how.contentType)) {
        if (typeof item !== 'object') add(name, String(item), soleType(how.contentType))
        else add(name, (item === field ? own : own.at(0)).toJson(item), soleType(how.contentType) ?? 'application/json')
      }
    }
  }
  const bytes = Buffer.concat([...chunks, Buffer.from(`--${boundary}--\r\n`)])
  return { type: `${media.type.split(';')[0]}; boundary=${boundary}`, bytes }
}

const quoted = (text: string): string => `"${text.replace(/["\\\r\n]/g, encodeURIComponent)}"`

/** A declared type may be a list, or a range such as `image/*`. */
const soleType = (declared = ''): string | undefined => (/^[^*,\r\n]+$/.test(declared) ? declared : undefined)

async function typeOfFile(path: string, declared?: string): Promise<string> {
  const { lookup } = await import('mrmime')
  return soleType(declared) ?? lookup(extname(path).toLowerCase()) ?? 'application/octet-stream'
}

/** The schemas that may describe one place in a value. */
class Shape {
  private readonly branches: JsonSchema[]

  constructor(
    schemas: unknown[],
    private readonly root: JsonSchema,
  ) {
    this.branches = schemas.flatMap((schema) => branchesOf(schema, root))
  }

  at(key: string | number): Shape {
    const members = this.branches.map(({ items, properties, additionalProperties }) =>
      typeof key === 'number' ? items : (properties?.[key] ?? additionalProperties),
    )
    return new Shape(members, this.root)
  }

  isFile(): boolean {
    return this.branches.some(({ format }) => format === 'binary')
  }

  private isLongInteger(): boolean {
    // Where any text will do as well, digits that came as text stay text.
    const texts = this.branches.filter(({ type }) => type?.includes('string'))
    return texts.length > 0 && texts.every(({ format, type }) => format === 'int64' && type?.includes('integer'))
  }

  /** JSON text, in which a 64-bit integer that came as a string is a number again. */
  toJson(value: Json): string {
    const text = JSON.stringify(value)
    if (!/"-?\d{16,20}"/.test(text)) return text
    if (typeof value === 'string') return this.isLongInteger() && /^-?[1-9]\d+$/.test(value) ? value : text
    if (Array.isArray(value)) return `[${value.map((item) => this.at(0).toJson(item)).join(',')}]`
    const members = Object.entries(value as JsonObject)
    return `{${members.map(([key, member]) => `${JSON.stringify(key)}:${this.at(key).toJson(member)}`).join(',')}}`
  }
}

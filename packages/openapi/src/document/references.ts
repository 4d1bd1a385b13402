import { existsSync, realpathSync } from 'node:fs'
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path'
import type { JsonSchema } from '@x/dsh-tools'
import { isRecord, resolveRef } from '@x/dsh-tools/internal'
import { parseFile } from './parse.ts'

const MAX_CHAIN = 32

/** A local document's real path, and the real folder whose files it may refer to. */
export interface Place {
  file: string
  folder: string
}

/** Follows a document's `$ref`s, each when it is first needed. It never uses the network. */
export class References {
  /** The references to schemas that pointed at nothing. */
  readonly missing: Set<string> = new Set()
  private readonly targets = new Map<string, unknown>()
  private readonly files = new Map<string, unknown>()

  /** With no `place`, the document may refer only to itself. */
  constructor(
    private readonly root: object,
    private readonly place?: Place,
  ) {
    if (place) this.files.set(place.file, root)
  }

  /** Generators refer to types that they never write out, such as `Map«string,object»`. Those admit any value. */
  schema(ref: string): unknown {
    const target = this.target(ref)
    if (target === undefined) this.missing.add(ref)
    return target ?? {}
  }

  /** What a reference points at, which may be a reference in its turn. */
  private target(ref: string): unknown {
    if (this.targets.has(ref)) return this.targets.get(ref)
    const [path, pointer] = split(ref)
    const target = resolveRef((path ? this.read(decodeURIComponent(path)) : this.root) as JsonSchema, pointer)
    this.targets.set(ref, target ?? undefined)
    return target ?? undefined
  }

  /** The object that `value` stands for. Keys beside a `$ref` win over its target's. */
  follow<T>(value: T): T {
    let current: unknown = value
    for (let length = 0; isRecord(current) && typeof current.$ref === 'string'; length++) {
      const { $ref, ...own } = current
      if (length === MAX_CHAIN) throw new Error(`the reference ${$ref} leads back to itself.`)
      const target = this.target($ref as string)
      if (target === undefined) throw new Error(`the reference ${$ref} points at nothing.`)
      current = Object.keys(own).length ? { ...(target as object), ...own } : target
    }
    return current as T
  }

  private read(path: string): unknown {
    const { place } = this
    if (!place || isAddress(path)) {
      throw new Error(`it refers to ${path}, and only a local document's local files are read. Bundle the document.`)
    }
    const given = resolve(dirname(place.file), path)
    const file = isWithin(place.folder, given) && existsSync(given) ? realpathSync(given) : given
    if (this.files.has(file)) return this.files.get(file)
    if (!isWithin(place.folder, file)) {
      throw new Error(`it refers to ${path}, which is hidden or outside ${place.folder}. See "referenceRoot".`)
    }
    if (!/\.(json|ya?ml)$/i.test(file)) throw new Error(`it refers to ${path}, which is not a .json or .yaml file.`)
    const parsed = parseFile(file, path)
    rebase(parsed, relative(dirname(place.file), file), new Set())
    this.files.set(file, parsed)
    return parsed
  }
}

function split(ref: string): [path: string, pointer: string] {
  const at = ref.indexOf('#')
  return at < 0 ? [ref, '#'] : [ref.slice(0, at), ref.slice(at).replace(/^#\/$/, '#')]
}

const isAddress = (path: string): boolean => /^([a-z][a-z\d+.-]*:|[/\\]{2})/i.test(path)

/** Hidden files do not count, since that is where programs keep their keys. */
function isWithin(folder: string, file: string): boolean {
  const path = relative(folder, file)
  return !isAbsolute(path) && !path.split(sep).some((name) => name.startsWith('.'))
}

/** Rewrites the references in `file` as the main document would write them, so that all have one base. */
function rebase(value: unknown, file: string, seen: Set<unknown>): void {
  if (typeof value !== 'object' || !value || seen.has(value)) return
  seen.add(value)
  for (const member of Object.values(value)) rebase(member, file, seen)
  if (!isRecord(value) || typeof value.$ref !== 'string') return
  const [path, pointer] = split(value.$ref)
  if (isAddress(path) || isAbsolute(path)) return
  const escaped = file.replace(/[%#]/g, encodeURIComponent)
  value.$ref = `${path ? `${dirname(escaped)}/${path}` : escaped}${pointer}`
}

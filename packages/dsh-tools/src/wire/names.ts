import { createHash } from 'node:crypto'

const DIGEST = /--[0-9a-f]{8}$/

export const isPortableName = (name: string): boolean => /^[\w-]{1,64}$/.test(name)

/**
 * A name that every server takes: `notes.search` becomes `notes_search--` and a digest. It depends on no other tool,
 * so history reads the same when tools come and go. A name that already looks mapped is mapped too, and cannot collide.
 */
export function mendName(name: string): string {
  if (isPortableName(name) && !DIGEST.test(name)) return name
  const digest = createHash('sha256').update(name, 'utf16le').digest('hex').slice(0, 8)
  return `${name.replace(/[^\w-]+/g, '_').slice(0, 54) || 'tool'}--${digest}`
}

/** Maps wire names back. A model may leave the digest off, which is understood where only one tool can be meant. */
export function realNames(names: readonly string[]): Map<string, string> {
  const exact = new Map(names.map((name) => [mendName(name), name]))
  const stems = new Map<string, string>()
  for (const [wire, name] of exact) {
    const stem = wire.replace(DIGEST, '')
    stems.set(stem, stems.has(stem) ? stem : name)
  }
  return new Map([...stems, ...exact])
}

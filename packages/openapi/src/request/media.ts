import type { Content, Media } from '../document/types.ts'

const KINDS = {
  json: /^[^;]*[/+]json\s*(;|$)/i,
  form: /^application\/x-www-form-urlencoded/i,
  multipart: /^multipart\//i,
  text: /^text\/|^[^;]*[/+](xml|yaml|x-yaml|x-ndjson|graphql|javascript)\s*(;|$)/i,
  bytes: /^/,
}

export type Kind = keyof typeof KINDS

const IN_ORDER = Object.keys(KINDS) as Kind[]

export const kindOf = (type: string): Kind => IN_ORDER.find((kind) => KINDS[kind].test(type)) as Kind

export interface Choice extends Media {
  type: string
  kind: Kind
}

/** The media type that suits a tool best: JSON, then forms, then text. */
export function chooseMedia(content: Content = {}): Choice | undefined {
  const choices = Object.entries(content).map(([given, media]): Choice => {
    // Generators write a wildcard where the author named no type.
    const isOpen = /^(\*|application)\/\*/.test(given)
    const isBytes = !media?.schema || media.schema.format === 'binary'
    const type = !isOpen ? given : isBytes ? 'application/octet-stream' : 'application/json'
    return { ...media, type, kind: kindOf(type) }
  })
  return (
    choices.find(({ type }) => type === 'application/json') ??
    choices.sort((a, b) => IN_ORDER.indexOf(a.kind) - IN_ORDER.indexOf(b.kind))[0]
  )
}

import { FsError } from '../modules/fs.ts'

export interface Edit {
  oldString: string
  newString: string
  replaceAll?: boolean
}

/** A file's text with its byte order mark, so that an edit keeps it. Nothing, if the file is not UTF-8 text. */
export function decode(bytes: Uint8Array): string | undefined {
  try {
    return bytes.includes(0) ? undefined : new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes)
  } catch {
    return undefined
  }
}

export const withoutMark = (text: string): string => text.replace(/^\ufeff/, '')

export const withUnixLines = (text: string): string => text.replaceAll('\r\n', '\n')

/** Replaces literal text. Either kind of line ending matches the other, and what is not replaced stays as it was. */
export function applyEdit(text: string, { oldString, newString, replaceAll }: Edit, path: string): string {
  const sought = withUnixLines(oldString)
  const kept = sought ? withUnixLines(text).split(sought) : []
  if (kept.length < 2) throw new FsError(`The text to replace is not in ${path}.`, 'FS_EDIT_NOT_FOUND')
  if (kept.length > 2 && !replaceAll) {
    const advice = 'Give more of it, or ask to replace all.'
    throw new FsError(`The text to replace is in ${path} ${kept.length - 1} times. ${advice}`, 'FS_AMBIGUOUS_EDIT')
  }
  let position = 0
  const take = ({ length }: string): string => {
    const start = position
    for (let taken = 0; taken < length; taken++)
      position += text[position] === '\r' && text[position + 1] === '\n' ? 2 : 1
    return text.slice(start, position)
  }
  const parts = kept.map((part, index) => {
    if (index) take(sought)
    return take(part)
  })
  return parts.join(withUnixLines(newString).replaceAll('\n', /\r?\n/.exec(text)?.[0] ?? '\n'))
}

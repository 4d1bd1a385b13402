import type { Json, JsonObject } from '@x/dsh-tools'
import { secretsInCommand, secretsInShell } from './commands.ts'
import { KnownTexts } from './known-texts.ts'

export const MASK = '[masked]'

const SECRET_PART =
  /passw(or)?d|passphrase|sshpass|passcode|secret(?!ar)|credential|authorization|cookie|token(?!i[sz])|(api|access|private|signing|encryption|license|app|auth|ssh|master|subscription)key|密码|密钥|口令|令牌/
const SECRET_WORD = /\b(pwd|pass|auth|pin|otp|jwt|bearer|cvv|sig|signature)\b/
const TOKEN_COUNT = /tokens|token(count|limit|budget)/

function isSecretField(name: string, value: unknown): boolean {
  if (value === null || typeof value === 'boolean') return false
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|[\s_.-]/g, ' ').toLowerCase()
  const joined = words.replaceAll(' ', '')
  if (typeof value === 'number' && TOKEN_COUNT.test(joined)) return false
  return SECRET_PART.test(joined) || SECRET_WORD.test(words)
}

/** Also knows headers and variables written as `{ name, value }` or `[name, value]`, and `--name` in a command's words. */
function holdsSecret(holder: object, key: string, value: Json): boolean {
  let label: unknown
  if (Array.isArray(holder)) {
    const before = holder[Number(key) - 1]
    label = typeof before === 'string' && (holder.length === 2 || before.startsWith('-')) && before
  } else if (key === 'value') label = (holder as JsonObject).name ?? (holder as JsonObject).key
  return (
    isSecretField(key, value) || (typeof label === 'string' && /^[\w-]+$/.test(label) && isSecretField(label, value))
  )
}

/** Secrets that give themselves away in any text: a URL's password or key, a header's credentials, a well-known key. */
const TELLTALE =
  /(?<=:\/\/[^\s:/@]{0,200}:)[^\s/]+(?=@)|(?<=:\/\/)[\w-]{20,200}(?=@)|(?<=[?&]key=)[^\s&#"']+|(?<=\b[Cc]ookie: )[^\r\n"']+|(?<=(?:密码|密钥|口令|令牌)[：:=] ?)[!-~]+|(?<=\b(?:Bearer|: Basic) )[\w+/.~=-]{6,}|\b(?:sk-|gh[opsu]_|xox[abp]-)[\w-]{16,}|-----BEGIN [A-Z ]*PRIVATE KEY[\s\S]*/g
/** A password that SQL sets, or that a shell pipes to a program that asks for one. */
const SET_OR_PIPED =
  /\b(?:IDENTIFIED(?: WITH \w+)? BY|(?:USER|ROLE) \S{1,99}(?: [A-Z]{1,20}){0,6} PASSWORD) '([^']+)|\becho (?:-n )?(?:'([^']{1,200})'|"([^"]{1,200})"|([^\s|]{1,200})) ?\|[^|;\n]{0,200}?(?:sudo -S|chpasswd|passwd --stdin|--password-stdin)/gi
/** The start of `name=value`, `"name": "value"` or `--name value`. */
const LABEL = /(?<![\w-])(?:([\w-]{3,64})\\?["']? ?[=:] ?|(--[\w-]{3,64}) )/g
const LABELLED_VALUE = /\\?"([^"]*?)(?=\\?"|$)|'([^']*)|((?:Bearer |Basic |token )?[^\s&,;"']+)/y

function* secretsInText(text: string): Generator<string> {
  for (const [secret] of text.matchAll(TELLTALE)) yield secret
  for (const [, ...spellings] of text.matchAll(SET_OR_PIPED)) yield spellings.find(Boolean) ?? ''
  yield* secretsInShell(text)
  let valueEnd = 0
  for (const { 0: label, 1: name, 2: flag, index } of text.matchAll(LABEL)) {
    if (index < valueEnd || !isSecretField(name ?? flag ?? '', '')) continue
    LABELLED_VALUE.lastIndex = index + label.length
    const [, doubleQuoted, singleQuoted, bare] = LABELLED_VALUE.exec(text) ?? []
    // After a colon, a plain word is prose: "invalid token: expired".
    if (bare && label.endsWith(': ') && /^[a-z.]+$/.test(bare)) continue
    valueEnd = LABELLED_VALUE.lastIndex
    yield doubleQuoted ?? singleQuoted ?? bare ?? ''
  }
}

/** A command that is given as a list of words, or as a program and its arguments. */
function wordsOf(value: Json[] | JsonObject): string[] {
  const parts = Array.isArray(value)
    ? value
    : [value.command ?? value.cmd ?? value.program, value.args ?? value.argv ?? value.arguments].flat()
  return parts.filter((part) => typeof part === 'string')
}

/** Masks secret-looking fields, and their values wherever else they appear. */
export class Secrets {
  private readonly known = new KnownTexts()
  private readonly learnt = new WeakSet<object>()

  learn(value: Json, isSecret = false): void {
    if (typeof value === 'string') {
      for (const secret of secretsInText(value)) this.add(secret)
    }
    if (value === null || typeof value !== 'object') {
      if (isSecret && value !== null && typeof value !== 'boolean') this.add(String(value))
    } else if (!this.learnt.has(value)) {
      this.learnt.add(value)
      for (const secret of secretsInCommand(wordsOf(value))) this.add(secret)
      for (const [key, child] of Object.entries(value)) this.learn(child, isSecret || holdsSecret(value, key, child))
    }
  }

  /** A masked copy of a value that was learnt. */
  mask(value: Json): Json {
    if (typeof value === 'string') return this.known.replaceIn(value, MASK)
    if (value === null || typeof value !== 'object') return value
    const entries = Object.entries(value).map(([key, child]): [string, Json] => [
      key,
      holdsSecret(value, key, child) ? MASK : this.mask(child),
    ])
    return Array.isArray(value) ? entries.map(([, child]) => child) : Object.fromEntries(entries)
  }

  maskText(text: string): string {
    this.learn(text)
    return this.known.replaceIn(text, MASK)
  }

  private add(secret: string): void {
    if (!secret.trim()) return
    const encoded = [encodeURIComponent(secret.toWellFormed()), new URLSearchParams({ '': secret }).toString().slice(1)]
    for (const form of [secret, secret.trim(), JSON.stringify(secret).slice(1, -1), ...encoded]) this.known.add(form)
  }
}

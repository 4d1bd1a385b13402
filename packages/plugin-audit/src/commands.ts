// Passwords that a command takes by a short flag or by their place, so that only the program tells what they are.

/**
 * A pattern is tried on each word after the program's name, on a line under the word before it: `-a\nsecret`. Its
 * group is the secret.
 */
const PROGRAMS: [names: RegExp, pattern: RegExp][] = [
  [
    /curl/,
    /(?:^-[a-zA-Z]*[uUE]\n|^--(?:proxy-)?user\n|\n-[sSLkvif]*[uU]|\n--(?:proxy-)?user=)[^:]*:(.+)|^-[a-zA-Z]*b\n[^=]*=(.+)/s,
  ],
  // The password follows the user's name, which follows the file's.
  [/htpasswd/, /^(?![-.]|htpasswd\n)[^\n/]+\n(.+)/s],
  [/https?|xh/, /^(?:-a|--auth)\n[^:]*:(.+)/s],
  [/lftp/, /^-u\n[^,]*,(.+)/s],
  // With a space after it, MySQL's `-p` prompts, and the next word is the database.
  [/(?:mysql|mariadb)[\w-]{0,20}|mycli|obclient|7z[ar]?|(?:un)?rar/, /\n-h?p(.+)/s],
  [/(?:redis|valkey|keydb)-(?:cli|benchmark)/, /^(?:-a|auth|AUTH|requirepass|masterauth)\n(.+)/s],
  [/mongo[a-z]{0,20}|cqlsh|sshpass|login|beeline|rabbitmqadmin/, /(?:^-p\n|\n-p=?)(.+)/s],
  [/sqlcmd|bcp|(?:un)?zip|ipmitool|mosquitto_[ps]ub/, /(?:^-P\n|\n-P)(.+)/s],
  [/ldap[a-z]{1,20}/, /(?:^-w\n|\n-w)(.+)/s],
  [/smbclient|rpcclient/, /(?:^-U\n|\n-U|\n--user=)[^%]*%(.+)/s],
  [/sqlplus|expdp|impdp/, /\n\w+\/(.+(?=@)|.+)/],
  [/openssl/, /(?:^-k\n|\npass:)(.+)/s],
  [/keytool|jarsigner/, /^-(?:src|dest)?(?:store|key)pass\n(.+)/s],
]
const MENTIONS_A_PROGRAM = new RegExp(String.raw`\b(?:${PROGRAMS.map(([names]) => names.source).join('|')})\b`)
/** A name may follow a folder, `$(`, a backquote, or Chinese with no space. */
const RULES = PROGRAMS.map(([names, pattern]) => ({
  program: new RegExp(String.raw`(?<![\w.:-])(?:${names.source})(?:\.exe)?$`),
  pattern,
}))
/** These run another program, whose flags are its own: `sshpass -p secret ssh -p 22`. */
const STARTS_ANOTHER = /^(ssh|scp|sftp|rsync)$/

const QUOTED = String.raw`'([^']*)'|"([^"\\]*(?:\\.[^"\\]*){0,2000})"`
/** A word, or what ends a command. A backslash joins two lines. */
const TOKEN = new RegExp(String.raw`\\\r?\n|([\n;|&])|((?:[^\s'"\\;|&]+|\\[^\r\n]|${QUOTED}){1,2000})`, 'gs')
const QUOTING = new RegExp(String.raw`${QUOTED}|\\([^\w])`, 'gs')
const MAX_NESTING = 4

const unquoted = (word: string): string =>
  word.replace(QUOTING, (_, single, double, escaped) => single ?? escaped ?? double.replace(/\\(["\\$`])/g, '$1'))

/** The passwords in some lines of shell, also in a command that another runs, as in `ssh db "mysql -p…"`. */
export function* secretsInShell(text: string, depth = 0): Generator<string> {
  if (depth > MAX_NESTING || !MENTIONS_A_PROGRAM.test(text)) return
  let words: string[] = []
  for (const [, end, word] of `${text}\n`.matchAll(TOKEN)) {
    if (word) words.push(word)
    if (!end) continue
    const plain = words.map(unquoted)
    yield* secretsInCommand(plain, words)
    for (const [index, inner] of plain.entries())
      if (inner !== words[index] && /\s/.test(inner)) yield* secretsInShell(inner, depth + 1)
    words = []
  }
}

/** The passwords among one command's words. `written` has the same words with their quotes. */
export function* secretsInCommand(words: readonly string[], written = words): Generator<string> {
  let pattern: RegExp | undefined
  for (const [index, word] of words.entries()) {
    const secret = pattern
      ?.exec(`${words[index - 1]}\n${word}`)
      ?.slice(1)
      .find(Boolean)
    if (!secret) {
      // A host or a container may be named after a program.
      const isValue = pattern ? words[index - 1]?.startsWith('-') : words[index - 1] === '--name'
      if (!isValue) pattern = RULES.find(({ program }) => program.test(word))?.pattern ?? pattern
      if (STARTS_ANOTHER.test(word)) pattern = undefined
      continue
    }
    yield secret
    // One that is split by quotes, or too short to be looked for inside a word, goes with its whole word.
    const whole = written[index] as string
    if (!whole.includes(secret) || secret.length < 4) yield whole
  }
}

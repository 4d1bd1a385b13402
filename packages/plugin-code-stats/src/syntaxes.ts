import {
  blockComment,
  brackets,
  code,
  comment,
  element,
  endOf,
  heredoc,
  lineComment,
  lineString,
  longString,
  nestedComment,
  rawString,
  syntax,
  template,
} from './rules.ts'

const slashes = lineComment('//')
const hash = lineComment('#')
const dashes = lineComment('--')
const starBlock = blockComment('/*', '*/')
const nestedStarBlock = nestedComment('/*', '*/')
const markupComment = blockComment('<!--', '-->')
const quotes = [lineString('"'), lineString("'")]
const braces = brackets('{', '}')
const escaped = code('\\', /\\[^\n]/)
/** One character in quotes, for languages where a lone `'` starts a lifetime or ends a name. */
const character = code("'", /'(?:[^\\\n]|\\.[^'\n]{0,8})'/)

const REGEX = /\/(?:[^/\\[\n]+|\\.|\[(?:[^\]\\\n]+|\\.)*\]?)*\/?/y
const AFTER_OPERAND = /(?<=[\w$)\]}"'`<\u0080-\uffff]|[^=]>|\+\+|--|[\w)\]]!)/y
const AFTER_KEYWORD = /(?<=(?<![\w$.])(?:return|typeof|case|in|of|yield|await|else|when|if|unless|and|or|not|split))/y
/** A slash divides after an operand, and starts a regular expression anywhere else. */
const regexLiteral = code('/', (text, at, lastCode) =>
  endOf(AFTER_OPERAND, text, lastCode + 1) < 0 || endOf(AFTER_KEYWORD, text, lastCode + 1) >= 0
    ? endOf(REGEX, text, at)
    : -1,
)

export const plain = syntax([])
export const hashLines = syntax([hash])

export const c = syntax([
  comment('/', /\/\/(?:[^\n\\]+|\\\n?)*/),
  starBlock,
  code('"', /(?<=\b(?:u8|[uUL])?R)"([^\s()\\]{0,16})\([\s\S]*?(?:\)\1"|$)/),
  lineString('"'),
  // Not the digit separator of 1'000.
  code("'", /(?<!\b\d\w{0,30})'(?:[^'\\\n]|\\.){1,10}'/),
])
export const java = syntax([slashes, starBlock, longString('"""'), ...quotes])
export const groovy = syntax([slashes, starBlock, longString('"""'), longString("'''"), ...quotes, regexLiteral])
/** In `@"C:\"` a backslash escapes nothing. */
const verbatim = code('"', /(?<=@\$?)"[^"]*(?:""[^"]*)*"?/)
export const csharp = syntax([slashes, starBlock, verbatim, code('"', /("{3,})[\s\S]*?(?:\1|$)/), ...quotes])
export const go = syntax([slashes, starBlock, rawString('`'), ...quotes])
export const rust = syntax([
  slashes,
  nestedStarBlock,
  code('"', /(?<=\b[bc]?r(#*))"[\s\S]*?(?:"\1|$)/),
  longString('"'),
  character,
])
const tripleRaw = code('"', /"""[\s\S]*?(?:"{3,}|$)/)
const jvmRules = [slashes, nestedStarBlock, tripleRaw, character, lineString('`')]
export const kotlin = syntax([...jvmRules, template('"', '$'), ...braces])
export const scala = syntax([...jvmRules, lineString('"')])
export const swift = syntax([
  slashes,
  nestedStarBlock,
  code('#', /(?<!#)(#+)"[\s\S]*?(?:"\1|$)/),
  longString('"""'),
  lineString('"'),
])
export const dart = syntax([
  slashes,
  nestedStarBlock,
  code(`"'`, /(?<=\br)("""|'''|"|')[\s\S]*?(?:\1|$)/),
  ...['"""', "'''", '"', "'"].map((quote) => template(quote, '$')),
  ...braces,
])
export const zig = syntax([slashes, code('\\', /\\\\.*/), ...quotes])

export const javascript = syntax([
  slashes,
  starBlock,
  regexLiteral,
  // In a regular expression that was taken for a division.
  escaped,
  ...quotes,
  template('`', '$'),
  ...braces,
  // Text between JSX tags.
  code('>', /(?<=[\w"'}])>[^<>{}\n]*(?=<\/)/),
])
export const json = syntax([slashes, starBlock, ...quotes])

const url = code('(', /(?<=url)\([^"'()\n]*\)/)
export const css = syntax([starBlock, url, ...quotes])
export const scss = syntax([slashes, starBlock, url, ...quotes])
const attribute = code('=', /=(?:"[^"\n]*"|'[^'\n]*')/)
export const xml = syntax([markupComment, code('<', /<!\[CDATA\[[\s\S]*?(?:\]\]>|$)/)])
export const html = syntax([markupComment, attribute, element('script', javascript), element('style', scss)])
export const markdown = syntax([
  markupComment,
  code('`~', /(?<=(?:^|\n)[ \t]{0,12})(`{3,}(?!`|.*`)|~{3,})[\s\S]*?(?:\n[ \t]*\1[`~]*|$)/),
  code('`', /(?<!`)(`{1,5})(?!`).{1,500}?\1/),
])

const longPythonStrings = [longString('"""'), longString("'''")]
const STATEMENT_START = /(?<=(?:^|(?<!\\)\n)[ \t]*)[rRuU]?(?="""|''')/y
/** A triple-quoted string that is a statement of its own. */
const docstring = comment(`rRuU"'`, (text, at, lastCode, depth) => {
  const start = depth > 0 || (at > 0 && lastCode === at - 1) ? -1 : endOf(STATEMENT_START, text, at)
  return start < 0 ? -1 : Math.max(...longPythonStrings.map(({ end }) => end(text, start, lastCode, depth)))
})
export const python = syntax([hash, docstring, ...longPythonStrings, ...quotes, ...brackets('([{', ')]}')])

const wordHeredoc = heredoc(/[-~]?(?:["'](?=\w+["'])|(?=[A-Z_]))(?<word>\w+)/)
/** `$'`, `$"` and `$#` are variables. */
const punctuationVariable = code('$', /\$['"#`/]/)
export const ruby = syntax([
  hash,
  comment('=', /(?<=^|\n)=begin\b[\s\S]*?(?:\n=end\b.*|$)/),
  wordHeredoc,
  punctuationVariable,
  code('?', /(?<![\w)\]])\?['"#](?!\w)/),
  code('%', /%[qQwWiIr]?(?:\((?:[^()\\]|\\[\s\S]|\([^()]*\))*\)?|\{(?:[^{}\\]|\\[\s\S]|\{[^{}]*\})*\}?|\[[^\]]*\]?)/),
  code('%', /%[qQwWiIr]([|!/])[\s\S]*?(?:\1|$)/),
  regexLiteral,
  template('"', '#'),
  longString("'"),
  ...braces,
])
export const perl = syntax([
  hash,
  comment('=', /(?<=^|\n)=[a-z][\s\S]*?(?:\n=cut\b.*|$)/),
  wordHeredoc,
  punctuationVariable,
  ...quotes,
])
export const php = syntax(
  [
    comment('/#', /(?:\/\/|#(?!\[))[^\n]*?(?=\?>|\n|$)/),
    starBlock,
    heredoc(/<[ \t]*["']?(?<word>\w+)/),
    longString('"'),
    longString("'"),
    code('?', /\?>[\s\S]*?(?:<\?|$)/),
  ],
  /[\s\S]*?(?:<\?|$)/y,
)
export const shell = syntax([
  comment('#', /(?<![^\s;&|(])#.*/),
  escaped,
  code('(', /\(\(.{0,200}?\)\)/),
  heredoc(/-?[ \t]*["'\\]?(?<word>[\w-]+)/),
  code('$', /\$'(?:[^'\\]|\\[\s\S])*'?/),
  rawString("'"),
  // Quotes start afresh inside "$(…)".
  code('"', /"(?:[^"\\$]+|\\[\s\S]?|\$\((?:[^()'"\n]|'[^'\n]*'|"[^"\n]*"){0,500}\)|\$)*"?/),
])
export const powershell = syntax([
  blockComment('<#', '#>'),
  hash,
  code('@', /@(["'])\n[\s\S]*?(?:\n\1@|$)/),
  code('"', /"(?:[^"`]+|`[\s\S]?)*"?/),
  rawString("'"),
])
export const batch = syntax([comment('@rR:', /(?<=(?:^|\n)[ \t]*)(?:@?[rR][eE][mM]\b|::).*/)])
export const lua = syntax([
  comment('-', /--\[(=*)\[[\s\S]*?(?:\]\1\]|$)/),
  dashes,
  code('[', /\[(=*)\[[\s\S]*?(?:\]\1\]|$)/),
  ...quotes,
])
export const sql = syntax([dashes, starBlock, rawString("'"), lineString('"')])
export const haskell = syntax([
  comment('-', /(?<!-)--+(?![!#$%&*+./<=>?@\\^|~-]).*/),
  code('{', /\{-#[\s\S]*?(?:#-\}|$)/),
  nestedComment('{-', '-}'),
  lineString('"'),
  character,
])
export const ocaml = syntax([
  nestedComment('(*', '*)'),
  code('{', /\{([a-z_]*)\|[\s\S]*?(?:\|\1\}|$)/),
  longString('"'),
  character,
])
export const fsharp = syntax([
  slashes,
  code('(', /\(\*\)/),
  nestedComment('(*', '*)'),
  verbatim,
  tripleRaw,
  longString('"'),
  character,
])
export const elixir = syntax([
  hash,
  comment('@', /@(?:module|type)?doc\s+(?:~[sS])?("""|''')[\s\S]*?(?:\1|$)/),
  ...longPythonStrings,
  ...quotes,
])
export const julia = syntax([nestedComment('#=', '=#'), hash, longString('"""'), longString('"'), character])
export const r = syntax([
  hash,
  code(`"'`, /(?<=\b[rR])(["'])(-*)[([{][\s\S]*?(?:[)\]}]\2\1|$)/),
  longString('"'),
  longString("'"),
  lineString('`'),
])
export const lisp = syntax([lineComment(';'), nestedComment('#|', '|#'), escaped, longString('"')])
export const percentLines = syntax([lineComment('%')])
export const matlab = syntax([comment('%', /%\{[ \t]*\n[\s\S]*?(?:\n[ \t]*%\}|$)/), lineComment('%')])
export const prolog = syntax([lineComment('%'), starBlock, ...quotes])
export const ini = syntax([hash, lineComment(';')])
export const toml = syntax([hash, longString('"""'), rawString("'''"), lineString('"'), code("'", /'[^'\n]*'/)])
export const yaml = syntax([
  comment('#', /(?<!\S)#.*/),
  code('|>', /(?<=[:-] +)[|>][-+\d]*(?: +#.*| *)\n(?: *\n)*( +)\S.*(?:\n(?: *\n)*\1.*)*/),
  code(`"'`, /(?<=[:-] +)(?:"(?:[^"\\]+|\\[\s\S]?)*"?|'[^']*(?:''[^']*)*'?)/),
])
export const hcl = syntax([hash, slashes, starBlock, wordHeredoc, template('"', '$'), ...braces])
export const graphql = syntax([hash, rawString('"""'), lineString('"')])
export const cmake = syntax([comment('#', /#\[(=*)\[[\s\S]*?(?:\]\1\]|$)/), hash, escaped, longString('"')])
export const assembly = syntax([slashes, starBlock, lineComment(';'), comment('#', /#(?!\w).*/), lineString('"')])
export const m4 = syntax([hash, comment('d', /\bdnl\b.*/)])

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { countLines } from '../src/count-lines.ts'
import { findLanguage } from '../src/languages.ts'
import * as syntaxes from '../src/syntaxes.ts'

// Each line starts with what it is: "c" for code, "#" for a comment, "_" for blank. "§" stands for a dollar sign.
const samples = [
  ['js', 'comments', ['# // a', '# /* b', '_ ', '#  c */', 'c /* d */ x', 'c x /* e', '# */ // f', '_  \t']],
  ['js', 'markers in strings', ['c a = "/*"', "c b = '\\'/*'", 'c c = "\\\\" /*', '# */', 'c d = "x\\', 'c // y"']],
  ['js', 'templates', ['c a = `', 'c // b', 'c §{ {c: `/*`} ', '# // d', 'c } \\` \\§{', 'c /* e`', '# // f']],
  ['js', 'regular expressions', ['c a = /[/*`]/', 'c return /\\/*"/', 'c f(() => /`/)', '# // b']],
  ['js', 'a long regular expression', [`c a = /${'x'.repeat(5000)}\`/`, '# // b']],
  ['ts', 'division', ['c a = b / c /*', '# */', 'c (a) / 2 /*', '# */', 'c a! / b++ / 2 /*', '# */']],
  ['tsx', 'JSX', ["c <p>Don't use src/*.ts</p>", 'c <a b={c} /> {/*', '# d', 'c */}']],
  ['js', 'an interpreter line', ['c #!/usr/bin/env node', '# // a']],
  ['py', 'docstrings', ['# """A', '# b"""', 'c def f():', "#     r'''c", "#     '''", '#     # d']],
  ['py', 'long strings', ['c a = """', 'c # b', 'c """', 'c f(', 'c     """c"""', 'c )', 'c a = "(#"', '# """d"""']],
  ['rs', 'nested comments', ['# /* a /* b */', '# c */', 'c x']],
  ['rs', 'raw strings and lifetimes', ['c r#"a"', 'c // b\\"#;', "c f::<'a>('\"');", '# // c', 'c "', 'c // d"']],
  ['go', 'raw strings', ['c a := `\\', 'c // b\\`', '# // c', 'c d := "/*"', 'c e']],
  ['cpp', 'raw strings', ['c R"x(', 'c // )"', 'c )x";', "c 1'000 + '\"' /*", '# */', '# // a \\', '# b', 'c #if']],
  ['java', 'text blocks', ['c a = """', 'c // \\"""', 'c """;', '# // b']],
  ['cs', 'verbatim strings', ['c a = @"\\"; /*', '# */', 'c b = @"""', 'c // ";', 'c """', 'c // c', 'c """']],
  ['fs', 'verbatim strings', ['c let a = @"D:\\"', '# // b', 'c let c = §@"', 'c // ""d\\"', '# // e']],
  ['r', 'raw strings', ['c a <- r"(D:\\)"', '# # b', 'c r"-[', 'c # "c]-"', '# # d']],
  ['ml', 'quoted strings', ['c let a = {|"\\|}', '# (* b *)', 'c {x|', 'c (* c *)', 'c |x}']],
  ['matlab', 'comments', ['# %{', '# a', '# %}', "c b = c'; % d", '# % e']],
  ['kt', 'raw strings', ['c """', 'c /* \\"""', '# /* /* */', '# */']],
  ['kt', 'interpolation', ['c a = "§{f("/*")}"', 'c b', '# // c']],
  ['js', 'a regular expression after a condition', ['c if (a) /\\/*/.test(b)', 'c c']],
  ['swift', 'raw strings', ['c #"\\"# /*', '# */', 'c """', 'c // a', 'c """']],
  ['dart', 'interpolation', ["c '§{a('/*')}' r'\\'", '# // b']],
  [
    'rb',
    'literals',
    ['# =begin', '# a', '# =end', 'c b = <<~END', 'c   # c', 'c END', 'c "#{d("\'")}" =~ /"/', '# # e'],
  ],
  ['rb', 'percent literals', ["c %w[it's] + %q(')", 'c class <<self', '# # a']],
  ['pl', 'documentation', ['# =head1 A', '# b', '# =cut', 'c §#c']],
  [
    'php',
    'markup and code',
    ["c <p>It's", 'c <?php', '# # a', 'c #[B]', 'c §c = <<<D', 'c // e', 'c D;', 'c ?>', 'c // f'],
  ],
  ['sh', 'here-documents', ["c cat <<'END'", 'c # a', 'c END', 'c echo §((1<<b)) §# \\" <<<c', '# # d']],
  ['sh', 'quotes', ['c echo "§(tr \'"\' x)"', '# # a', "c echo '", "c # b'"]],
  ['lua', 'long brackets', ['# --[=[ a ]]', '# ]=]', 'c b = [[', 'c -- c]]']],
  ['sql', 'strings', ["c select 'it''s", "c -- a'", '# -- b', '# /* c */']],
  ['hs', 'nested comments', ['c {-# LANGUAGE A #-}', '# {- {- -}', '# -}', "c --> b'", '# -- c']],
  ['css', 'addresses', ['c a { b: url(/*.png) }', 'c c { d: "/*" }', '# /* e */']],
  ['vue', 'scripts', ['# <!-- a', '# -->', 'c <script lang="ts">', '# // b', 'c "<!--"', 'c </script>', 'c // c']],
  ['md', 'fences', ['c # A', '# <!-- b -->', 'c ```html', 'c <!-- c -->', 'c ```', 'c `<!--`', 'c d']],
  ['yaml', 'block scalars', ['# # a', 'c b: |', 'c   # c', '_ ', 'c   # d', '# # e', "c f: it's", '# # g']],
  ['toml', 'long strings', ["c a = '''", "c # b'''", '# # c']],
]

test.each(samples)('%s: %s', (language, _, marked) => {
  const { syntax } = findLanguage(language)
  const lines = marked.map((line) => line.slice(2).replaceAll('§', '$'))
  const tally = (mark) => marked.filter((line) => line[0] === mark).length
  const expected = { code: tally('c'), comment: tally('#'), blank: tally('_') }
  for (const newline of ['\n', '\r\n']) {
    expect(countLines(lines.join(newline), syntax)).toEqual(expected)
    expect(countLines(lines.join(newline) + newline, syntax)).toEqual(expected)
  }
})

test('in every language, each line of any text is counted once', () => {
  const pieces = [...'\n\n\n "\'`/*#\\{}()[]<>$=-|%ar', '"""', '/*', '<!--', '<script>', '<<A', '?>', '=begin', '<?']
  const texts = fc.array(fc.constantFrom(...pieces), { size: 'medium' }).map((parts) => `${parts.join('')}\n`)
  fc.assert(
    fc.property(texts, (text) => {
      const lines = text.split('\n').slice(0, -1)
      for (const syntax of Object.values(syntaxes)) {
        const { code, comment, blank } = countLines(text, syntax)
        expect([code + comment + blank, blank]).toEqual([lines.length, lines.filter((line) => !line.trim()).length])
      }
    }),
  )
})

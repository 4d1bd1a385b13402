import { extname } from 'node:path'
import { nearest, ToolError } from '@x/dsh-tools'
import type { Syntax } from './rules.ts'
import * as syntaxes from './syntaxes.ts'

export interface Language {
  name: string
  syntax: Syntax
}

/** Each language's syntax, then its extensions (`.c`), whole file names (`makefile`) and interpreters (`!bash`). */
const TABLE: Record<string, [keyof typeof syntaxes, string]> = {
  Assembly: ['assembly', '.s .asm'],
  Astro: ['html', '.astro'],
  Batch: ['batch', '.bat .cmd'],
  C: ['c', '.c .h'],
  'C#': ['csharp', '.cs .csx'],
  'C++': ['c', '.cpp .cc .cxx .c++ .hpp .hh .hxx .inl .ipp .cu .cuh'],
  Clojure: ['lisp', '.clj .cljs .cljc .edn'],
  CMake: ['cmake', '.cmake cmakelists.txt'],
  CSS: ['css', '.css'],
  Dart: ['dart', '.dart'],
  Dockerfile: ['hashLines', '.dockerfile dockerfile containerfile'],
  Elixir: ['elixir', '.ex .exs'],
  ERB: ['html', '.erb'],
  Erlang: ['percentLines', '.erl .hrl'],
  'F#': ['fsharp', '.fs .fsi .fsx'],
  GLSL: ['c', '.glsl .vert .frag'],
  Go: ['go', '.go'],
  GraphQL: ['graphql', '.graphql .gql'],
  Groovy: ['groovy', '.groovy .gradle jenkinsfile'],
  Haskell: ['haskell', '.hs'],
  HCL: ['hcl', '.hcl .tf .tfvars'],
  HTML: ['html', '.html .htm'],
  INI: ['ini', '.ini'],
  Java: ['java', '.java'],
  JavaScript: ['javascript', '.js .mjs .cjs .jsx !node'],
  JSON: ['json', '.json .jsonc .json5'],
  Julia: ['julia', '.jl'],
  Kotlin: ['kotlin', '.kt .kts'],
  Less: ['scss', '.less'],
  Lisp: ['lisp', '.lisp .el .scm .rkt'],
  Lua: ['lua', '.lua !lua'],
  m4: ['m4', '.m4 .ac'],
  Makefile: ['hashLines', '.mk makefile gnumakefile'],
  Markdown: ['markdown', '.md .markdown .mdx'],
  MATLAB: ['matlab', '!octave'],
  'Objective-C': ['c', '.m .mm'],
  OCaml: ['ocaml', '.ml .mli'],
  Perl: ['perl', '.pl .pm !perl'],
  PHP: ['php', '.php !php'],
  PowerShell: ['powershell', '.ps1 .psm1 .psd1'],
  Prolog: ['prolog', '.prolog !swipl'],
  Properties: ['hashLines', '.properties'],
  'Protocol Buffers': ['java', '.proto'],
  Python: ['python', '.py .pyi .pyw !python'],
  R: ['r', '.r'],
  reStructuredText: ['plain', '.rst'],
  Ruby: ['ruby', '.rb .rake .gemspec gemfile rakefile !ruby'],
  Rust: ['rust', '.rs'],
  Scala: ['scala', '.scala .sbt'],
  SCSS: ['scss', '.scss .sass'],
  Shell: ['shell', '.sh .bash .zsh .ksh !sh !bash !zsh !ksh !dash'],
  Solidity: ['java', '.sol'],
  SQL: ['sql', '.sql'],
  Stylus: ['scss', '.styl'],
  Svelte: ['html', '.svelte'],
  SVG: ['xml', '.svg'],
  Swift: ['swift', '.swift'],
  Tcl: ['hashLines', '.tcl !tclsh'],
  TeX: ['percentLines', '.tex .sty'],
  TOML: ['toml', '.toml'],
  TypeScript: ['javascript', '.ts .mts .cts .tsx'],
  Vue: ['html', '.vue'],
  XML: ['xml', '.xml .xsd .xsl .xslt .xaml .csproj .vcxproj .plist'],
  YAML: ['yaml', '.yaml .yml'],
  Zig: ['zig', '.zig'],
}

/** Extensions that a second language uses too, and what gives that one away near the start of a file. */
const NAMESAKES = new Map<string, [language: string, sign: RegExp]>([
  ['.ts', ['XML', /^\s*<(\?xml|!DOCTYPE TS|TS[\s>])/]], // Qt's translations
  ['.tsx', ['XML', /^\s*<(\?xml|tileset\s)/]], // Tiled's tile sets
  ['.m', ['MATLAB', /^[ \t]*(%|function\s|classdef\s|clc\b|end[ \t\r]*$)/m]],
  ['.pl', ['Prolog', /^(:-|[a-z]\w*\(.*\)[ \t]*:-)/m]],
  ['.fs', ['GLSL', /^[ \t]*(#version\s|uniform\s|void main[ \t]*\()/m]],
])

const byName = new Map<string, Language>()
const bySign = new Map<string, Language>()
for (const [name, [syntax, signs]] of Object.entries(TABLE)) {
  // biome-ignore lint/performance/noDynamicNamespaceImportAccess: the table uses every one of them
  const language = { name, syntax: syntaxes[syntax] }
  byName.set(name.toLowerCase(), language).set(name.toLowerCase().replace('#', 'sharp'), language)
  for (const sign of signs.split(' ')) bySign.set(sign, language)
}

export function languageOfFile(fileName: string): Language | undefined {
  const name = fileName.toLowerCase()
  return bySign.get(extname(name)) ?? (name.startsWith('.') ? undefined : bySign.get(name))
}

/** The other language that a file of this name may be in, and what gives it away. */
export function namesakeOf(fileName: string): { language: Language; sign: RegExp } | undefined {
  const found = NAMESAKES.get(extname(fileName).toLowerCase())
  return found && { language: findLanguage(found[0]), sign: found[1] }
}

/** The language that a script's `#!` line names. */
export function languageOfScript(start: string): Language | undefined {
  return bySign.get(`!${/^#!\s*\S*\/(?:env\s+(?:-\S+\s+)*)?([a-z]+)/.exec(start)?.[1]}`)
}

/** The language that a person means by a name, an extension or an interpreter. */
export function findLanguage(given: string): Language {
  const key = given.trim().toLowerCase()
  const language = byName.get(key) ?? bySign.get(key.replace(/^\*?\.?/, '.')) ?? bySign.get(`!${key}`)
  if (language) return language
  const meant = nearest(given, Object.keys(TABLE))
  const advice = meant ? `Did you mean "${meant}"?` : `Choose from: ${Object.keys(TABLE).join(', ')}.`
  throw new ToolError('INVALID_ARGS', `Unknown language "${given}". ${advice}`)
}

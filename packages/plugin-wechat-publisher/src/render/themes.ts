import type { ThemeName } from '../config.ts'

// Every declaration is copied onto each element it matches and counts against WeChat's size limit, so text styles
// are inherited from the body. No font is named for prose, since WeChat discourages that.
const BASE = `
body { color: var(--text); font-size: 16px; line-height: 1.8; letter-spacing: 0.03em; overflow-wrap: break-word; text-align: left }
p { margin: 0 0 1.15em }
h1, h2, h3, h4, h5, h6 { margin: 1.7em 0 0.7em; color: var(--heading); font-size: 16px; font-weight: bold; line-height: 1.45 }
h1 { font-size: 22px }
h2 { margin: 2.1em 0 1em; font-size: 19px }
h3 { font-size: 17px }
h5, h6 { color: var(--muted); font-size: 15px }
body > :first-child { margin-top: 0 }
strong, b { color: var(--strong); font-weight: bold }
a, .link { color: var(--accent); text-decoration: none }
del, s { color: var(--muted) }
mark { padding: 0 2px; background: #fff1b8 }
small { font-size: 0.85em }
center { text-align: center }
summary, dt { margin: 0 0 0.5em; font-weight: bold }
dd { margin: 0 0 0.8em 1.5em }
hr { margin: 2.2em 0; border: 0; border-top: 1px solid var(--rule) }
ul, ol { margin: 0 0 1.15em; padding-left: 1.6em }
ul { list-style-type: disc }
ol { padding-left: 1.8em; list-style-type: decimal }
li { margin: 0.35em 0 }
li p { margin: 0.35em 0 }
.sublist { margin: 0.2em 0 }
.item { margin: 0.2em 0; padding-left: 1.4em }
.marker { display: inline-block; min-width: 1.4em; margin-left: -1.4em; letter-spacing: 0; white-space: nowrap }
.tasks { margin: 0 0 1.15em }
.tasks .marker, .notes .marker { color: var(--accent) }
blockquote { margin: 1.4em 0; padding: 0.8em 1em; border-left: 3px solid var(--accent); background: var(--tint); color: var(--quote); font-size: 15px }
blockquote p { margin: 0 0 0.6em }
blockquote > :last-child { margin-bottom: 0 }
.callout { --tone: var(--accent); border-left: 3px solid var(--tone); background: var(--tint) }
.callout.warning, .callout.caution, .callout.danger { --tone: #b45309; background: #fff8eb }
blockquote .callout-title { margin: 0 0 0.2em; color: var(--tone); font-weight: bold }
img { max-width: 100%; vertical-align: middle }
figure { margin: 1.5em 0; text-align: center }
figure img { border-radius: var(--radius) }
figcaption, caption { margin-top: 0.6em; color: var(--muted); font-size: 13px; line-height: 1.5 }
code, kbd { padding: 2px 4px; border-radius: 3px; background: var(--tint); color: var(--accent); font-family: Menlo, Consolas, monospace; font-size: 0.875em; letter-spacing: 0 }
pre { margin: 1.4em 0; border-radius: var(--radius); background: var(--code-background) }
pre code { display: block; padding: 14px 16px; overflow-x: auto; background: none; color: var(--code); font-size: 13px; line-height: 1.7; white-space: nowrap }
.table { margin: 1.4em 0; overflow-x: auto }
table { width: 100%; margin: 0; border-collapse: collapse; font-size: 14px; line-height: 1.6; letter-spacing: 0 }
th, td { padding: 8px; border: 0; border-bottom: 1px solid var(--rule); text-align: left }
th { color: var(--heading); font-weight: bold; white-space: nowrap }
td.short { white-space: nowrap }
td.long { min-width: 6em }
.math { white-space: nowrap }
.math.wide { display: inline-block; max-width: 100%; overflow-x: auto; vertical-align: middle }
.math-block { margin: 1.3em 0; padding: 2px 0; overflow-x: auto; text-align: center }
sup, sub { font-size: 0.72em; line-height: 0 }
.note-mark { color: var(--accent); letter-spacing: 0 }
.notes { margin-top: 2.8em; padding-top: 1.1em; border-top: 1px solid var(--rule); color: var(--muted); font-size: 13px; line-height: 1.65; letter-spacing: 0 }
.notes .notes-title { margin: 0 0 0.6em; color: var(--heading); font-size: 14px; font-weight: bold }
.notes .item { margin: 0.4em 0; padding-left: 2.2em }
.notes .marker { min-width: 2.2em; margin-left: -2.2em }
.notes p { margin: 0.4em 0 0 }
.url { word-break: break-all }
.hljs-comment, .hljs-quote { color: var(--comment) }
.hljs-keyword, .hljs-doctag, .hljs-selector-tag, .hljs-name, .hljs-deletion { color: var(--keyword) }
.hljs-string, .hljs-regexp, .hljs-addition { color: var(--string) }
.hljs-number, .hljs-literal, .hljs-attr, .hljs-attribute, .hljs-variable, .hljs-template-variable, .hljs-meta, .hljs-symbol, .hljs-bullet { color: var(--constant) }
.hljs-title, .hljs-section, .hljs-selector-class, .hljs-selector-id { color: var(--function) }
.hljs-type, .hljs-built_in { color: var(--type) }
.hljs-subst { color: var(--code) }
`

const LIGHT_CODE = `--code: #24292f; --comment: #6a737d; --keyword: #c0283a; --string: #1a7040; --constant: #0b5cad;
  --function: #7040b8; --type: #9a4a00`

export interface Theme {
  css: string
  /** The two ends of the gradient on a generated cover. */
  cover: [string, string]
}

export const THEMES: Record<ThemeName, Theme> = {
  jade: {
    cover: ['#0b5e4a', '#3fb68b'],
    css: `${BASE}
:root { --accent: #0a7f5f; --text: #33383a; --heading: #17201d; --strong: #0a7f5f; --quote: #4f5b57; --muted: #707a77;
  --tint: #f0f8f4; --rule: #e0e8e4; --radius: 6px; --code-background: #f5f8f7; ${LIGHT_CODE} }
h1 { color: var(--accent) }
h2 { padding-left: 10px; border-left: 4px solid var(--accent) }
h3 { color: var(--accent) }
th { background: var(--tint) }
`,
  },
  ink: {
    cover: ['#2b2523', '#a63a2b'],
    css: `${BASE}
:root { --accent: #a63a2b; --text: #3a3532; --heading: #1f1b19; --strong: #1f1b19; --quote: #625953; --muted: #7d746d;
  --tint: #f8f4ee; --rule: #e6dfd5; --radius: 0; --code-background: #f8f4ee; ${LIGHT_CODE} }
body { line-height: 1.9; letter-spacing: 0.05em }
h1, h2 { text-align: center; letter-spacing: 0.12em }
h2 { margin-top: 2.5em }
h2::after { content: '\u00a0'; display: block; width: 28px; margin: 10px auto 0; border-top: 2px solid var(--accent); font-size: 0; line-height: 0 }
h3::before { content: '◇'; margin-right: 0.4em; color: var(--accent) }
blockquote { padding: 1em 1.2em; border-left: 0 }
hr { width: 30%; margin: 2.5em auto }
table { border-top: 2px solid var(--heading); border-bottom: 2px solid var(--heading) }
th { border-bottom: 1px solid var(--heading) }
`,
  },
  slate: {
    cover: ['#16213a', '#2f66d8'],
    css: `${BASE}
:root { --accent: #245bd0; --text: #2d3544; --heading: #111a2c; --strong: #111a2c; --quote: #4d586c; --muted: #6b768a;
  --tint: #f1f5fc; --rule: #dfe5ef; --radius: 8px; --code-background: #1c2436; --code: #dbe2f0; --comment: #8d9ab3;
  --keyword: #ff9bb0; --string: #a3e0a8; --constant: #8cc4ff; --function: #d3b5ff; --type: #ffcf87 }
body { font-size: 15px; letter-spacing: 0.02em }
h2 { padding-bottom: 8px; border-bottom: 2px solid var(--accent) }
h3::before { content: '#'; margin-right: 0.4em; color: var(--accent) }
blockquote { border-radius: 0 8px 8px 0; font-size: 14px }
th { border-bottom: 2px solid var(--rule); background: var(--tint) }
tbody tr:nth-child(even) { background: #fafbfe }
`,
  },
}

declare module 'markdown-it-footnote' {
  export default function footnote(md: import('@x/markdown').MarkdownIt): void
}
declare module 'markdown-it-mark' {
  export default function mark(md: import('@x/markdown').MarkdownIt): void
}
declare module 'juice/lib/inline.js' {
  export default function withInliner(target: object): Pick<typeof import('juice'), 'inlineDocument'>
}

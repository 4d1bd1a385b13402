export { createMarkdown, type MarkdownIt, type Token } from './markdown.ts'
export { excerpt, lineAt, matchAt, resumeAfter, type Warn } from './scanning.ts'

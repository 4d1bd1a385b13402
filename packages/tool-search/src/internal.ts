// For this project's own packages. Anything here may change in any release.
export { relatedTo } from './glossary.ts'
export { termsOf } from './terms.ts'

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { repository } from './cli.ts'

export const read = (page) => readFileSync(join(repository, page), 'utf8')

/** A page's TypeScript samples. One marked `fragment` is left out, and `file=PATH` names where one belongs. */
export function samplesOf(page) {
  const blocks = [...read(page).matchAll(/^```ts( .*)?\n([\s\S]*?)^```$/gm)].filter(
    ([, info]) => !info?.includes('fragment'),
  )
  return blocks.map(([, info = '', code], index) => [/file=(\S+)/.exec(info)?.[1] ?? `sample-${index + 1}.ts`, code])
}

/** The text of a page's first block of a kind, such as `sh` or `text output`. */
export const blockOf = (page, kind) => new RegExp(`^\`\`\`${kind}\n([\\s\\S]*?)^\`\`\`$`, 'm').exec(read(page))[1]

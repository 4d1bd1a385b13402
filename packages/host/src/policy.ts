import { readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { dirname, resolve } from 'node:path'
import { isFile, sourceVariants } from './config/packages.ts'

const POLICY_WORDS = /tools\/[a-z]|approval\/|\b(guard|restrict)\b|\.(on|once|plugin)\s*\(|\b(ctx|context|tools)\s*\[/
const IMPORTS = /\b(?:from|import|require)\s*\(?\s*['"]([^'"\n]+)['"]/g
const HARMLESS_PACKAGES =
  /^(zod|(@deepseek-ai\/)?(cordis|schemastery)|@(x|deepseek-ai)\/dsh(-tools)?|@daedalus-ai-dev\/ai-sdk)(\/|$)/

/**
 * Whether a plugin that is not running may have been there to provide hooks or guards. It cannot be asked, so its
 * source is read, and any doubt counts as yes: a file that is missing, or a package that could add them for it.
 */
export function mayHoldPolicy(entry: string | undefined): boolean {
  const files = new Set([entry])
  for (const file of files) {
    if (!file || !isFile(file)) return true
    const source = readFileSync(file, 'utf8')
    if (POLICY_WORDS.test(source)) return true
    for (const [, specifier = ''] of source.matchAll(IMPORTS)) {
      if (specifier.startsWith('.')) files.add(sourceVariants(resolve(dirname(file), specifier)).find(isFile))
      else if (!isBuiltin(specifier) && !HARMLESS_PACKAGES.test(specifier)) return true
    }
  }
  return false
}

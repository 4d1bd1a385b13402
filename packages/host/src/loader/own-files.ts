import { realpathSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { importedFiles } from '../config/packages.ts'
import { isFile, isInstalled, isTypeScript, sourceVariants } from './files.ts'
import { projectOf } from './project.ts'

export interface OwnImport {
  found: string | undefined
  /** The files whose saving changes what the import gives. A missing one is here too, so that making it does. */
  watched: string[]
}

/** What an import means among the files of a plugin: by its path, its manifest's `imports` or its tsconfig's `paths`. */
export function findOwn(specifier: string, importer: string): OwnImport {
  if (/^(\.\.?\/|\.\.?$|\/|file:)/.test(specifier)) {
    const url = new URL(specifier, pathToFileURL(importer))
    const variants = url.search ? [] : sourceVariants(fileURLToPath(url))
    const found = firstFile(variants)
    const watched = found ? [found] : variants
    return { found, watched: watched.filter((file) => !isInstalled(file) || isInstalled(importer)) }
  }
  const mapped = specifier.startsWith('#') && isTypeScript(importer) && firstFile(importedFiles(specifier, importer))
  if (mapped) return { found: mapped, watched: [mapped] }
  const project = isTypeScript(importer) && !isBuiltin(specifier) ? projectOf(importer) : undefined
  if (!project) return { found: undefined, watched: [] }
  // `paths` also points the compiler at packages' types, which are not what runs.
  const variants = project
    .pathsFor(specifier)
    .flatMap(sourceVariants)
    .filter((file) => !/\.d\.[cm]?ts$/.test(file) && (!isInstalled(file) || isInstalled(importer)))
  const found = firstFile(variants)
  return { found, watched: [project.file, ...(found ? [found] : variants)] }
}

function firstFile(paths: string[]): string | undefined {
  const path = paths.find(isFile)
  return path && realpathSync(path)
}

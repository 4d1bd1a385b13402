// What a file's tsconfig.json says about how it runs.
import { statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join, resolve } from 'node:path'
import type { TsConfigJson, TsConfigResult } from 'get-tsconfig'
import { fileAbove, isFile, isInstalled } from './files.ts'

const require = createRequire(import.meta.url)

export interface Project {
  /** Its tsconfig.json. */
  file: string
  options: TsConfigJson.CompilerOptions
  /** Where `paths` and `baseUrl` say to look for an import. */
  pathsFor(specifier: string): string[]
  includes(file: string): boolean
}

const projects = new Map<string, { savedAt: number; project: Project; parts: Project[] }>()

export function projectOf(file: string): Project | undefined {
  const config = fileAbove(file, 'tsconfig.json')
  if (!config) return undefined
  const savedAt = statSync(config).mtimeMs
  const known = projects.get(config)
  const current = known?.savedAt === savedAt ? known : { savedAt, ...readProjects(config) }
  projects.set(config, current)
  // Vite's templates keep their options in the configs that the top one refers to.
  return current.parts.find((part) => part.includes(file)) ?? current.project
}

function readProjects(file: string): { project: Project; parts: Project[] } {
  const top = readConfig(file)
  const parts = (top.config.references ?? [])
    .map(({ path }) => resolve(dirname(file), path))
    .map((path) => (isFile(path) ? path : join(path, 'tsconfig.json')))
    .filter(isFile)
  return { project: toProject(top), parts: parts.map((part) => toProject(readConfig(part))) }
}

const library = (): typeof import('get-tsconfig') => require('get-tsconfig')

function readConfig(path: string): TsConfigResult {
  try {
    const result = { path, config: library().parseTsconfig(path) }
    library().createPathsMatcher(result)
    return result
  } catch (error) {
    // A base that is not installed yet must not stop a plugin that needs none of its options.
    if (!isInstalled(path)) process.emitWarning(`${path} is not used: ${(error as Error).message}`)
    return { path, config: {} }
  }
}

function toProject(result: TsConfigResult): Project {
  const { createPathsMatcher, createFilesMatcher } = library()
  return {
    file: result.path,
    options: result.config.compilerOptions ?? {},
    pathsFor: createPathsMatcher(result) ?? (() => []),
    includes: (file) => !!createFilesMatcher(result)(file),
  }
}

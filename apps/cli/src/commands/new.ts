import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { standaloneFiles, workspaceFiles } from '../authoring/manifests.ts'
import { type Names, sourceFiles } from '../authoring/template.ts'
import { type Invocation, UsageError } from '../flags.ts'
import { print, tell } from '../terminal/output.ts'

export default async function create({ args: [given, ...extra] }: Invocation): Promise<number> {
  if (!given || extra.length) throw new UsageError('Name one folder for the plugin, such as: dsh new my-plugin')
  const folder = resolve(given)
  if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).some((name) => name !== '.git'))) {
    throw new UsageError(`${folder} already exists and is not empty. Nothing was written.`)
  }

  const workspace = ownWorkspaceAbove(folder)
  const names = namesFor(folder, !!workspace)
  const files = {
    ...sourceFiles(names),
    ...(workspace ? workspaceFiles(names, folder, workspace) : standaloneFiles(names)),
  }
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text)
  }
  if (workspace) joinWorkspace(workspace, folder)
  else buildOwnDeclarations()

  const path = /^[\w./\\:-]+$/.test(given) ? given : JSON.stringify(given)
  const test = workspace ? `pnpm --filter ${names.packageName} test` : `cd ${path} && npm install && npm test`
  print(`Made ${names.packageName} in ${folder}. Its tool is in src/index.ts.

  Call it:  dsh call ${names.tool} who=Ada --plugin ${path}
  Try it:   dsh web --plugin ${path}
  Test it:  ${test}`)
  return 0
}

function namesFor(folder: string, isInWorkspace: boolean): Names {
  const words =
    basename(folder)
      .replace(/([a-z0-9])([A-Z])/g, '$1-$2')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? []
  const full = words.join('-') || 'my-plugin'
  const id = full.replace(/^(dsh-)?(plugin-)?/, '')
  const tool = id.replaceAll('-', '_').replace(/^(?=\d)/, 'tool_')
  // A row with the id of a default row would replace it.
  const isTaken = /^(tools|fs|llm|deepseek|jobs|agent)$/.test(id)
  return { packageName: isInWorkspace ? `@x/${full}` : full, id: isTaken ? `my-${id}` : id, tool }
}

/** The root of this project's own repository, if the folder is inside one. */
function ownWorkspaceAbove(folder: string): string | undefined {
  const parent = dirname(folder)
  if (['pnpm-workspace.yaml', 'packages/dsh-tools/package.json'].every((file) => existsSync(join(parent, file))))
    return parent
  return parent === folder ? undefined : ownWorkspaceAbove(parent)
}

/** A checkout that has only been run has no declarations yet, and the new plugin is type-checked against them. */
function buildOwnDeclarations(): void {
  const checkout = ownWorkspaceAbove(fileURLToPath(import.meta.url))
  if (!checkout || existsSync(join(checkout, 'apps/cli/dist/index.d.ts'))) return
  tell("Building this checkout's type declarations, which is needed only once…")
  const args = [join(checkout, 'scripts/build.mjs'), '--filter=@x/dsh']
  const { status } = spawnSync(process.execPath, args, { stdio: ['ignore', 2, 2] })
  if (status !== 0) tell(`The plugin will run, but it will not type-check until pnpm build passes in ${checkout}.`)
}

function joinWorkspace(workspace: string, folder: string): void {
  const path = relative(workspace, folder).replaceAll('\\', '/')
  if (/^(packages|apps)\/[^/]+$/.test(path)) return
  const file = join(workspace, 'pnpm-workspace.yaml')
  writeFileSync(
    file,
    readFileSync(file, 'utf8').replace(/^packages:\r?\n/m, (line) => `${line}  - ${JSON.stringify(path)}\n`),
  )
}

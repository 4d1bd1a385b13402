import { basename, dirname, extname, resolve } from 'node:path'
import { nearest } from '@x/dsh-tools'
import { isRecord } from '@x/dsh-tools/internal'
import { isFile } from '../loader/files.ts'
import { findTarget, readManifest, type Target } from './packages.ts'
import { ConfigError, checkPatch, type KeyPath, type Patch, type PatchEntry, readPatch } from './patch.ts'

/** One source of rows. Later layers change what earlier ones made. */
export type Layer = { entries: readonly PatchEntry[] } | { file: string } | { plugin: string }

/** One plugin to load. */
export interface Row {
  id: string
  name: string
  /** Absent for a built-in plugin, and for a package that was not found. */
  target?: Target | undefined
  config: unknown
  disabled: boolean
  optional: boolean
  /** Where a key of `config` was set, or else the row. */
  locate(path?: KeyPath): string
}

export interface Sources {
  /** The folder that the host's own packages are found from. */
  home: string
  isBuiltIn(name: string): boolean
  onFile(file: string): void
  warn(message: string): void
}

interface Origin {
  base: string
  /** The package whose own patch this is. */
  bundle?: { name: string; path: string }
}

/** The rows that some layers come to. */
export async function composeRows(layers: readonly Layer[], sources: Sources): Promise<Row[]> {
  const rows = new Map<string, Row>()

  const targetOf = (name: string, { base, bundle }: Origin): Target | undefined => {
    if (bundle && `${name}/`.startsWith(`${bundle.name}/`))
      return { path: bundle.path, subpath: `.${name.slice(bundle.name.length)}` }
    if (sources.isBuiltIn(name)) return undefined
    return findTarget(name, base, name.startsWith('@x/') ? [sources.home, base] : [base])
  }

  const freeId = (name: string): string => {
    const stem = basename(resolve(name), extname(name))
    let id = stem
    for (let n = 2; rows.has(id); n++) id = `${stem}-${n}`
    return id
  }

  const apply = ({ entries, locate }: Patch, origin: Origin): void => {
    const inserted = new Set<string>()
    for (const [index, entry] of entries.entries()) {
      if (!('insert' in entry)) {
        const problem = override(rows, entry, (path) => locate([index, ...path]))
        // A package's patch may be written for rows that only another host has.
        if (problem && !origin.bundle) throw new ConfigError(problem)
        if (problem && !entry.disabled) sources.warn(problem)
        continue
      }
      for (const [
        position,
        { name, config, disabled = false, optional = false, id = freeId(name) },
      ] of entry.insert.entries()) {
        const at = [index, 'insert', position]
        if (inserted.has(id)) throw new ConfigError(`${locate([...at, 'id'])}: the id "${id}" is inserted twice.`)
        const earlier = rows.get(id)
        if (earlier && earlier.name !== name) sources.warn(`${locate(at)}: row "${id}" replaces ${earlier.name}`)
        inserted.add(id)
        const locateKey: Row['locate'] = (path) => locate(path ? [...at, 'config', ...path] : at)
        rows.set(id, {
          id,
          name,
          target: targetOf(name, origin),
          config: config ?? undefined,
          disabled,
          optional,
          locate: locateKey,
        })
      }
    }
  }

  const applyFile = async (file: string, bundle?: Origin['bundle']): Promise<void> => {
    sources.onFile(file)
    apply(await readPatch(file), { base: dirname(file), bundle })
  }

  const base = process.cwd()
  for (const layer of layers) {
    if ('file' in layer) await applyFile(resolve(layer.file))
    else if ('entries' in layer)
      apply(
        checkPatch(layer.entries, (path) => `patch[${String(path[0] ?? '')}]`),
        { base },
      )
    else {
      const { path, subpath } = targetOf(layer.plugin, { base }) ?? {}
      const manifest = path && subpath === '.' && !isFile(path) ? readManifest(path) : undefined
      const patch = manifest?.dsh?.bundle?.patch
      if (path && patch) await applyFile(resolve(path, patch), { name: manifest.name, path })
      else
        apply({ entries: [{ insert: [{ name: layer.plugin }] }], locate: () => `--plugin ${layer.plugin}` }, { base })
    }
  }
  return [...rows.values()]
}

/** Changes a row, or says why it cannot. Keys of `config` that the patch leaves out keep their values. */
function override(
  rows: Map<string, Row>,
  entry: Extract<PatchEntry, { id: string }>,
  locate: Patch['locate'],
): string | undefined {
  const { id, name, config, disabled, optional } = entry
  const row = rows.get(id)
  if (!row) {
    const meant = nearest(id, rows.keys())
    const hint = meant ? `Did you mean "${meant}"?` : `The rows are: ${[...rows.keys()].join(', ')}.`
    return `${locate(['id'])}: no row has the id "${id}". ${name ? 'To add a plugin, put it under "insert".' : hint}`
  }
  if (name && name !== row.name) return `${locate(['name'])}: row "${id}" is ${row.name}. To replace it, use "insert".`
  const changed: Row = { ...row, disabled: disabled ?? row.disabled, optional: optional ?? row.optional }
  if (config !== undefined && config !== null) {
    changed.config = isRecord(config) && isRecord(row.config) ? { ...row.config, ...config } : config
    const isInherited = (key: PropertyKey | undefined): boolean =>
      key !== undefined && isRecord(config) && !(key in config) && isRecord(row.config) && key in row.config
    changed.locate = (path) => (!path || isInherited(path[0]) ? row.locate(path) : locate(['config', ...path]))
  }
  rows.set(id, changed)
  return undefined
}

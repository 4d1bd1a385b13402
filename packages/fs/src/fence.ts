import { readlinkSync, realpathSync } from 'node:fs'
import { basename, dirname, join, resolve, sep } from 'node:path'
import { ToolError } from '@x/dsh-tools'
import type { ApprovalService, Execution } from '@x/tool-service'

export type Access = 'read' | 'write'

export const isInside = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep)

/** Where a path really leads, also when its end does not exist yet or is a dangling link. */
export function realLocation(path: string, linksLeft = 40): string {
  try {
    return realpathSync.native(path)
  } catch {
    const parent = dirname(path)
    if (parent === path) return path
    const location = join(realLocation(parent, linksLeft), basename(path))
    const target = linksLeft > 0 && linkTarget(location)
    return target ? realLocation(resolve(dirname(location), target), linksLeft - 1) : location
  }
}

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path)
  } catch {
    return undefined
  }
}

/** Decides which real paths a call may touch. */
export class Fence {
  /** A yes covers that path and all under it for the rest of the call. */
  private readonly approved = new WeakMap<Execution, { path: string; access: Access }[]>()

  constructor(
    private readonly roots: readonly string[],
    private readonly privateFolder: string,
    private readonly approval: ApprovalService,
  ) {}

  allows(exec: Execution | undefined, path: string, access: Access): boolean {
    if (!exec || exec.caller === 'person') return true
    // The data folder holds keys and logins, and lies inside a root such as the home folder.
    const isPrivate = isInside(this.privateFolder, path)
    const covers = (folder: string): boolean =>
      isInside(folder, path) && (!isPrivate || isInside(this.privateFolder, folder))
    if (this.roots.some(covers)) return true
    return !!this.approved
      .get(exec)
      ?.some((grant) => covers(grant.path) && (grant.access === 'write' || access === 'read'))
  }

  async ask(exec: Execution, path: string, access: Access): Promise<void> {
    const reason = `It wants to ${access} ${path}, which is outside the workspace.`
    const outcome = await this.approval.request({ toolName: exec.name, exec, reason, subject: `${access} ${path}` })
    if (outcome !== 'allowed-once') {
      const why = outcome === 'rejected' ? 'the user rejected access' : 'access was not approved'
      throw new ToolError('DENIED', `${path} is outside the workspace (${this.roots.join(', ')}), and ${why}.`)
    }
    this.approved.set(exec, [...(this.approved.get(exec) ?? []), { path, access }])
  }
}

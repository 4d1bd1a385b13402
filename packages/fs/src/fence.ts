import { sep } from 'node:path'
import { ToolError } from '@x/dsh-tools'
import type { ApprovalService, Execution } from '@x/tool-service'
import { isInside, realLocation } from './paths.ts'

export type Access = 'read' | 'write'

/** Decides which real paths a call may touch. */
export class Fence {
  /** A yes covers that path and all under it, for the rest of the call and the calls that it makes. */
  private readonly approved = new WeakMap<Execution, { path: string; access: Access }[]>()

  constructor(
    private readonly roots: readonly string[],
    private readonly privateFolder: string,
    private readonly approval: ApprovalService,
  ) {}

  allows(exec: Execution | undefined, real: string, access: Access): boolean {
    if (!exec || exec.caller === 'person') return true
    // The data folder holds keys and logins, and may lie inside a root such as the home folder.
    const isPrivate = this.isPrivate(real)
    const covers = (folder: string): boolean => isInside(folder, real) && (!isPrivate || this.isPrivate(folder))
    if (this.roots.some(covers)) return true
    for (let call: Execution | undefined = exec; call; call = call.parent) {
      const grants = this.approved.get(call)
      if (grants?.some((grant) => covers(grant.path) && (grant.access === 'write' || access === 'read'))) return true
    }
    return false
  }

  /** Gives the real location of an absolute path, once the call may use it. */
  async pass(exec: Execution | undefined, path: string, access: Access): Promise<string> {
    // Merely resolving a Windows network path would log in to its host.
    const isRemote = sep === '\\' && path.startsWith('\\\\')
    let real = isRemote && !this.allows(exec, path, access) ? path : realLocation(path)
    while (exec && !this.allows(exec, real, access)) {
      await this.ask(exec, real, access)
      // A link may have taken its place while the person was thinking.
      real = realLocation(real)
    }
    return real
  }

  /** Ignores letter case, as the file systems of Windows and macOS do. */
  private isPrivate(path: string): boolean {
    return isInside(this.privateFolder.toLowerCase(), path.toLowerCase())
  }

  private async ask(exec: Execution, path: string, access: Access): Promise<void> {
    const where = this.isPrivate(path)
      ? 'outside the workspace, in the data folder that holds keys and logins'
      : `outside the workspace (${this.roots.join(', ')})`
    const reason = `It wants to ${access} ${path}, which is ${where}.`
    const outcome = await this.approval.request({ toolName: exec.name, exec, reason, subject: `${access} ${path}` })
    if (outcome !== 'allowed-once') {
      const why = outcome === 'rejected' ? 'the user rejected access' : 'access was not approved'
      throw new ToolError('DENIED', `${path} is ${where}, and ${why}.`)
    }
    this.approved.set(exec, [...(this.approved.get(exec) ?? []), { path, access }])
  }
}

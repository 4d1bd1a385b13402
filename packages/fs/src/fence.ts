import { sep } from 'node:path'
import { ToolError } from '@x/dsh-tools'
import type { ApprovalService, Execution } from '@x/tool-service'
import { explainRefusal } from '@x/tool-service/internal'
import { isInside, realLocation } from './paths.ts'

export type Access = 'read' | 'write'

/** The fence, as it stands for one call. */
export interface Gate {
  allows(real: string, access: Access): boolean
  /** Gives the real location of an absolute path, once the call may use it. */
  pass(path: string, access: Access): Promise<string>
}

const NO_CALL =
  "and no call is in sight to ask for. A plugin that has tools may be working for a model, so hand the body's own ctx to this code, and use its ctx.fs. For the plugin's own files, use node:fs"

/** Decides which real paths a call may touch. */
export class Fence {
  /** A yes covers that path and all under it, for the rest of the call and the calls that it makes. */
  private readonly approved = new WeakMap<Execution, { path: string; access: Access }[]>()

  constructor(
    private readonly privateFolder: string,
    private readonly approval: ApprovalService,
  ) {}

  /** Without `roots`, every path is allowed. Without `exec`, there is nobody to ask about the others. */
  for(exec: Execution | undefined, roots: readonly string[] | undefined): Gate {
    const allows = (real: string, access: Access): boolean => !roots || this.allows(exec, roots, real, access)
    const pass = async (path: string, access: Access): Promise<string> => {
      // Merely resolving a Windows network path would log in to its host.
      const isRemote = sep === '\\' && path.startsWith('\\\\')
      let real = isRemote && !allows(path, access) ? path : realLocation(path)
      while (roots && !allows(real, access)) {
        await this.ask(exec, roots, real, access)
        // A link may have taken its place while the person was thinking.
        real = realLocation(real)
      }
      return real
    }
    return { allows, pass }
  }

  private allows(exec: Execution | undefined, roots: readonly string[], real: string, access: Access): boolean {
    // The data folder holds keys and logins, and may lie inside a root such as the home folder.
    const isPrivate = this.isPrivate(real)
    const covers = (folder: string): boolean => isInside(folder, real) && (!isPrivate || this.isPrivate(folder))
    if (roots.some(covers)) return true
    for (let call = exec; call; call = call.parent) {
      const grants = this.approved.get(call)
      if (grants?.some((grant) => covers(grant.path) && (grant.access === 'write' || access === 'read'))) return true
    }
    return false
  }

  /** Ignores letter case, as the file systems of Windows and macOS do. */
  private isPrivate(path: string): boolean {
    return isInside(this.privateFolder.toLowerCase(), path.toLowerCase())
  }

  private async ask(
    exec: Execution | undefined,
    roots: readonly string[],
    path: string,
    access: Access,
  ): Promise<void> {
    const where = this.isPrivate(path)
      ? 'outside the workspace, in the data folder that holds keys and logins'
      : `outside the workspace (${roots.join(', ') || 'which has no folder'})`
    if (!exec) throw new ToolError('DENIED', `${path} is ${where}, ${NO_CALL}.`)
    const reason = `It wants to ${access} ${path}, which is ${where}.`
    const whereInChinese = this.isPrivate(path)
      ? '在存放密钥和登录信息的数据文件夹中'
      : `工作区是 ${roots.join('、') || '空的'}`
    const translations = { zh: `它想${access === 'read' ? '读取' : '写入'}工作区之外的 ${path}（${whereInChinese}）。` }
    const verdict = await this.approval.decide({
      toolName: exec.name,
      exec,
      reason,
      translations,
      subject: `${access} ${path}`,
    })
    if (verdict.outcome !== 'allowed-once') {
      const message = `${path} is ${where}, and access was not approved: ${explainRefusal(verdict)}`
      throw new ToolError('DENIED', message, { plugin: verdict.plugin })
    }
    this.approved.set(exec, [...(this.approved.get(exec) ?? []), { path, access }])
  }
}

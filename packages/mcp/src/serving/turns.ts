import type { Context } from '@deepseek-ai/cordis'
import type { ToolResult } from '@x/dsh-tools'
import type { CallInput } from '@x/tool-service'

interface Line {
  tools: Context['tools']
  execute(input: CallInput): Promise<ToolResult>
  length: number
}

/** Runs each user's calls in order. Users never wait for each other, and nothing is kept for one with no call. */
export class Turns {
  private readonly lines = new Map<string | undefined, Line>()

  async take(tools: Context['tools'], input: CallInput): Promise<ToolResult> {
    const id = input.user?.id
    const known = this.lines.get(id)
    const line = known?.tools === tools ? known : { tools, execute: tools.sequence(), length: 0 }
    this.lines.set(id, line)
    let hasStarted = false
    const onStart = (): void => {
      hasStarted = true
    }
    line.length++
    const result = await line.execute({ ...input, onStart })
    // An ask that leaves with the client ends its sequence, so the calls behind it need another.
    const isEnded = result.isError && result.error.code === 'AWAITING_APPROVAL'
    if ((!--line.length || isEnded) && this.lines.get(id) === line) this.lines.delete(id)
    return isEnded && !hasStarted ? this.take(tools, input) : result
  }
}

import { type Context, symbols } from '@deepseek-ai/cordis'
import { isRecord } from '@x/dsh-tools/internal'
import { TargetFiles } from './target-files.ts'

type Methods = Record<string | symbol, unknown>

const ADDED = ['resolve', 'contains', 'processPath', 'fileUrl', 'lstat', 'listDir', 'streamText', 'editText'] as const
/** Both interfaces have these: ours take a path, and Harness's a target. */
const SHARED = ['stat', 'readText', 'readBytes', 'writeText'] as const

/** Gives whichever provider `ctx.fs` has Harness's methods too, until this plugin unloads. */
export function acceptTargets(ctx: Context): void {
  const files = new TargetFiles(ctx.fs, ctx.tools)
  const provider = (ctx.fs as unknown as Methods)[symbols.original] as Methods
  const methods: Methods = Object.fromEntries(ADDED.map((name) => [name, files[name].bind(files)]))
  for (const name of SHARED) {
    const byPath = provider[name] as () => unknown
    methods[name] = function (this: unknown, ...args: unknown[]): unknown {
      return isRecord(args[0]) && 'targetKey' in args[0]
        ? Reflect.apply(files[name], files, args)
        : Reflect.apply(byPath, this, args)
    }
  }
  ctx.effect(() => {
    const own = Object.getOwnPropertyDescriptors(provider)
    Object.assign(provider, methods)
    return () => {
      for (const name of Object.keys(methods)) {
        if (own[name]) Object.defineProperty(provider, name, own[name])
        else delete provider[name]
      }
    }
  })
}

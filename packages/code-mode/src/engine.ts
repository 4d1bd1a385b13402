import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import release from '@jitl/quickjs-wasmfile-release-sync'
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSSyncVariant,
} from 'quickjs-emscripten-core'

interface Memory {
  readonly buffer: ArrayBuffer
  grow(pages: number): number
}

// Node has this global, but its types come only with the DOM's.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object
  Memory: new (pages: { initial: number; maximum: number }) => Memory
}

const PAGES_PER_MB = 16
/** What the QuickJS build is linked to start with. */
const INITIAL_MB = 16
const STACK_BYTES = 2 ** 20

// The package's types describe its CommonJS build, whose default export is one level deeper.
const variant = release as unknown as QuickJSSyncVariant
const wasmPath = createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm')
const wasmModule = new WebAssembly.Module(readFileSync(wasmPath))

/**
 * Makes QuickJS instances, one at a time. QuickJS's own memory limit does not hold, and its glue code cannot survive a
 * failed allocation, so the cap is on the WebAssembly memory and `onFull` must not return.
 */
export class Engine {
  private memory: Memory | undefined

  constructor(
    private readonly maxMb: number,
    private readonly onFull: () => never,
  ) {}

  get usedMb(): number {
    return (this.memory?.buffer.byteLength ?? 0) / 2 ** 20
  }

  /** A new instance in blank memory. The one before needs no freeing, and must never run again. */
  async instantiate(): Promise<QuickJSContext> {
    // Wiping a small memory costs far less than collecting it.
    if (this.memory && this.usedMb === INITIAL_MB) new Uint8Array(this.memory.buffer).fill(0)
    else this.memory = this.allocate()
    const quickJs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmModule, wasmMemory: this.memory }))
    return quickJs.newRuntime({ maxStackSizeBytes: STACK_BYTES }).newContext()
  }

  private allocate(): Memory {
    const memory = new WebAssembly.Memory({ initial: INITIAL_MB * PAGES_PER_MB, maximum: this.maxMb * PAGES_PER_MB })
    const grow = memory.grow.bind(memory)
    memory.grow = (pages) => {
      try {
        return grow(pages)
      } catch {
        return this.onFull()
      }
    }
    return memory
  }
}

import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import release from '@jitl/quickjs-wasmfile-release-sync'
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSSyncVariant,
} from 'quickjs-emscripten-core'

// Node has this global, but its types come only with the DOM's.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object
  Memory: new (pages: { initial: number; maximum: number }) => { grow(pages: number): number }
}

const PAGES_PER_MB = 16
/** What the QuickJS build is linked to start with. */
const INITIAL_MB = 16
const STACK_BYTES = 2 ** 20

// The package's types describe its CommonJS build, whose default export is one level deeper.
const variant = release as unknown as QuickJSSyncVariant
const wasmPath = createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm')
const wasmModule = new WebAssembly.Module(readFileSync(wasmPath))

export interface Instance {
  vm: QuickJSContext
  /** Whether it holds more memory than it began with. */
  hasGrown(): boolean
}

/**
 * A QuickJS of its own, in memory of its own. Nothing in it needs freeing: it is dropped whole.
 * QuickJS's own memory limit does not hold, and its glue code cannot survive a failed allocation, so the cap is on the
 * WebAssembly memory and `onFull` must not return.
 */
export async function createInstance(memoryMb: number, onFull: () => never): Promise<Instance> {
  const wasmMemory = new WebAssembly.Memory({ initial: INITIAL_MB * PAGES_PER_MB, maximum: memoryMb * PAGES_PER_MB })
  const grow = wasmMemory.grow.bind(wasmMemory)
  let hasGrown = false
  wasmMemory.grow = (pages) => {
    hasGrown = true
    try {
      return grow(pages)
    } catch {
      return onFull()
    }
  }
  const quickJs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmModule, wasmMemory }))
  return { vm: quickJs.newRuntime({ maxStackSizeBytes: STACK_BYTES }).newContext(), hasGrown: () => hasGrown }
}

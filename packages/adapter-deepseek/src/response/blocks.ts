import type { ProviderData, StreamChunk } from '@x/llm'

/** Numbers the blocks of one answer, and collects its chunks until they are taken. */
export class ChunkQueue {
  blockCount = 0
  private chunks: StreamChunk[] = []

  push(chunk: StreamChunk): void {
    this.chunks.push(chunk)
  }

  take(): StreamChunk[] {
    const { chunks } = this
    this.chunks = []
    return chunks
  }
}

/** A text or reasoning block. It starts with its first fragment, and may start anew after it has ended. */
export class ProseBlock {
  /** What the block will end with. It may be set to less than was streamed. */
  text = ''
  isOpen = false
  private index = 0
  private readonly queue: ChunkQueue
  private readonly type: 'text' | 'reasoning'
  private readonly deltaType: 'text-delta' | 'reasoning-delta'

  constructor(queue: ChunkQueue, type: 'text' | 'reasoning') {
    this.queue = queue
    this.type = type
    this.deltaType = `${type}-delta`
  }

  append(text: string): void {
    if (!text) return
    if (!this.isOpen) {
      this.isOpen = true
      this.index = this.queue.blockCount++
      this.queue.push({ type: 'block-start', index: this.index, blockType: this.type })
    }
    this.text += text
    this.queue.push({ type: this.deltaType, index: this.index, text })
  }

  end(attached?: { providerData?: ProviderData }): void {
    if (!this.isOpen) return
    this.queue.push({ type: 'block-end', index: this.index, block: { type: this.type, text: this.text, ...attached } })
    this.isOpen = false
    this.text = ''
  }
}

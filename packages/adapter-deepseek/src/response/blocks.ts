import type { StreamChunk } from '@x/llm'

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
  text = ''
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
    if (!this.text) {
      this.index = this.queue.blockCount++
      this.queue.push({ type: 'block-start', index: this.index, blockType: this.type })
    }
    this.text += text
    this.queue.push({ type: this.deltaType, index: this.index, text })
  }

  end(): void {
    if (this.text)
      this.queue.push({ type: 'block-end', index: this.index, block: { type: this.type, text: this.text } })
    this.text = ''
  }
}

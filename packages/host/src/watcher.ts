import { existsSync, type FSWatcher, statSync, watch } from 'node:fs'
import { dirname, join } from 'node:path'

/** Long enough for an editor to finish a save that takes several steps. */
const QUIET_MS = 25
const POLL_MS = 500

function stampOf(file: string): { text: string; savedAt: number } {
  const stats = existsSync(file) ? statSync(file, { throwIfNoEntry: false }) : undefined
  return { text: `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`, savedAt: stats?.mtimeMs ?? 0 }
}

/**
 * Watches files through their folders, since an editor that saves by rename replaces the file itself. A slow poll
 * catches what that misses: links, folders that were deleted or do not exist yet, and files imported late.
 */
export class Watcher {
  private stamps = new Map<string, string>()
  private watchers: FSWatcher[] = []
  private quiet: NodeJS.Timeout | undefined
  private readonly poll = setInterval(() => this.sweep(), POLL_MS).unref()

  constructor(
    private readonly list: () => Iterable<string>,
    private readonly onChange: (files: string[]) => void,
  ) {}

  /** `readAt` is when reading the files began: a new one that was saved since then has changed unseen. */
  follow(readAt = Date.now()): void {
    const stampFor = (file: string): string => {
      const { text, savedAt } = stampOf(file)
      return savedAt > readAt + 1 && savedAt <= Date.now() + 1 ? '' : text
    }
    this.stamps = new Map([...this.list()].map((file) => [file, this.stamps.get(file) ?? stampFor(file)]))
    const folders = new Set([...this.stamps.keys()].map((file) => dirname(file)))
    const earlier = this.watchers
    this.watchers = [...folders].flatMap((folder) => this.watchFolder(folder))
    for (const watcher of earlier) watcher.close()
  }

  close(): void {
    clearInterval(this.poll)
    clearTimeout(this.quiet)
    for (const watcher of this.watchers) watcher.close()
  }

  private watchFolder(folder: string): FSWatcher[] {
    try {
      const watcher = watch(
        folder,
        { persistent: false },
        (_, name) => this.stamps.has(join(folder, name ?? '')) && this.settle(),
      )
      return [watcher.on('error', () => watcher.close())]
    } catch {
      // It does not exist, or the system is out of watches. The poll covers it.
      return []
    }
  }

  private changed(): string[] {
    return [...this.stamps].filter(([file, stamp]) => stampOf(file).text !== stamp).map(([file]) => file)
  }

  private sweep(): void {
    if ([...this.list()].some((file) => !this.stamps.has(file))) this.follow()
    if (this.changed().length) this.settle()
  }

  private settle(): void {
    clearTimeout(this.quiet)
    this.quiet = setTimeout(() => {
      const files = this.changed()
      for (const file of files) this.stamps.set(file, stampOf(file).text)
      if (files.length) this.onChange(files)
    }, QUIET_MS)
  }
}

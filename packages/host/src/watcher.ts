import { existsSync, type FSWatcher, statSync, watch } from 'node:fs'
import { dirname, join } from 'node:path'

/** Long enough for an editor to finish a save that takes several steps. */
const QUIET_MS = 25

/** Watches files through their folders, since an editor that saves by rename replaces the file itself. */
export class Watcher {
  private files = new Set<string>()
  private readonly folders = new Map<string, FSWatcher>()
  private readonly changed = new Set<string>()
  private timer: NodeJS.Timeout | undefined

  constructor(private readonly onChange: (files: string[]) => void) {}

  /** `readAt` is when reading these files began: a new one that was saved since then has changed unseen. */
  follow(files: Set<string>, readAt: number): void {
    const added = [...files].filter((file) => !this.files.has(file))
    this.files = files
    const folders = new Set([...files].map((file) => dirname(file)).filter(existsSync))
    for (const [folder, watcher] of this.folders) {
      if (folders.has(folder)) continue
      watcher.close()
      this.folders.delete(folder)
    }
    for (const folder of folders) {
      if (this.folders.has(folder)) continue
      const watcher = watch(folder, { persistent: false }, (_, name) => name && this.notice(join(folder, name)))
      this.folders.set(
        folder,
        watcher.on('error', () => this.folders.delete(folder)),
      )
    }
    for (const file of added) if (existsSync(file) && statSync(file).mtimeMs > readAt) this.notice(file)
  }

  close(): void {
    clearTimeout(this.timer)
    this.follow(new Set(), 0)
  }

  private notice(file: string): void {
    if (!this.files.has(file)) return
    this.changed.add(file)
    clearTimeout(this.timer)
    this.timer = setTimeout(() => {
      this.onChange([...this.changed])
      this.changed.clear()
    }, QUIET_MS)
  }
}

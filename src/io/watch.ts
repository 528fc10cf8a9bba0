import { type FSWatcher, statSync, watch } from 'node:fs'
import { bestEffort } from './write/entries.js'

/**
 * Watches some folders, each without those below it. A recursive watch would take one for each file on Linux, and
 * would see every write to the journal.
 */
export class FolderWatch {
  readonly #watchers = new Map<string, FSWatcher>()

  constructor(private readonly onChange: (folder: string, name: string) => void) {}

  /** From now on, these and no others. One that is missing or cannot be watched is passed over. Gives whether any is new. */
  watchOnly(folders: readonly string[]): boolean {
    // A watch stays with the folder that it began on, and a checkout may have put another in its place.
    const wanted = new Map(folders.map((folder) => [`${identityOf(folder)} ${folder}`, folder]))
    for (const [key, watcher] of this.#watchers) {
      if (wanted.has(key)) continue
      watcher.close()
      this.#watchers.delete(key)
    }
    const kept = this.#watchers.size
    for (const [key, folder] of wanted) {
      if (this.#watchers.has(key)) continue
      const watcher = bestEffort(() => watch(folder, (_, name) => this.onChange(folder, name ?? '')))
      watcher?.on('error', () => this.#watchers.delete(key))
      if (watcher) this.#watchers.set(key, watcher)
    }
    return this.#watchers.size > kept
  }
}

function identityOf(folder: string): string {
  const stats = bestEffort(() => statSync(folder, { throwIfNoEntry: false }))
  return `${stats?.ino} ${stats?.birthtimeMs}`
}

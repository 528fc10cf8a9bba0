import { lstatSync, type Stats } from 'node:fs'
import type { Board } from '../board/board.js'
import type { Document } from '../card/document.js'
import type { Snapshot } from '../snapshot/snapshot.js'
import { ObservedSnapshot } from '../snapshot/unchanged.js'
import { diskSnapshot, readDocument } from './disk.js'

/** A file that changed this recently could change again within one tick of the file system's clock. */
const SETTLED_MS = 100

/** A whole `Stats`, with its four dates, would be half the size of a card. */
type Stamp = Pick<Stats, 'ctimeMs' | 'mtimeMs' | 'size' | 'ino' | 'dev'>

interface Entry {
  readonly stats: Stamp
  readonly document: Document | undefined
}

/** For a process that takes many snapshots. It holds the files of the latest, so it does not grow. */
export class DocumentCache {
  /** The last one that was read. It holds for as long as its snapshot is given again. */
  board: Board | undefined
  #entries = new Map<string, Entry>()
  #last: { readonly root: string; readonly observed: ObservedSnapshot } | undefined

  /** The snapshot that was given here before, while nothing that it has read has changed. Otherwise `fresh`. */
  unlessSame(root: string, fresh: Snapshot): Snapshot {
    if (this.#last?.root !== root || !this.#last.observed.isStill(fresh))
      this.#last = { root, observed: new ObservedSnapshot(fresh) }
    return this.#last.observed.snapshot
  }

  /** A file is read again unless its change time is the same. Unlike the modification time, no program can put that back. */
  snapshot(root: string): Snapshot {
    const earlier = this.#entries
    const entries = new Map<string, Entry>()
    const now = Date.now()
    this.#entries = entries
    return diskSnapshot(root, (path) => {
      const file = `${root}/${path}`
      const stats = statsOf(file)
      const known = earlier.get(path)
      const entry = stats && known && isSame(known.stats, stats) ? known : undefined
      const document = entry ? entry.document : readDocument(file)
      if (stats && isSettled(stats, now)) entries.set(path, entry ?? { stats, document })
      return document
    })
  }
}

/** Whether its next change will show. FAT and some mounts keep times in steps of 10 ms or more, and have no true change time. */
export function isSettled({ ctimeMs }: Stamp, now: number): boolean {
  return ctimeMs < now - SETTLED_MS && ctimeMs % 10 !== 0
}

/** Reading the file reports what went wrong, if anything did. */
export function statsOf(file: string): Stamp | undefined {
  try {
    const { ctimeMs, mtimeMs, size, ino, dev } = lstatSync(file)
    return { ctimeMs, mtimeMs, size, ino, dev }
  } catch {
    return undefined
  }
}

function isSame(a: Stamp, b: Stamp): boolean {
  return a.ctimeMs === b.ctimeMs && a.mtimeMs === b.mtimeMs && a.size === b.size && a.ino === b.ino && a.dev === b.dev
}

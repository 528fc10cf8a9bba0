// A board's past, from its journal and from git. Each is read at the first question, and only once.

import type { FormerFile, History, Reach } from '../board/history.js'
import { GitVersions } from './git/former-versions.js'
import { JournalVersions } from './journal-versions.js'
import { bestEffort } from './write/entries.js'

const LATEST_RUNS = 20

export class DiskHistory implements History {
  #journal: JournalVersions | undefined
  #git: GitVersions | undefined

  constructor(private readonly root: string) {}

  /** For when the board is read anew. */
  forget(): void {
    this.#journal = this.#git = undefined
  }

  lastVersion(stem: string, reach: Reach): FormerFile | undefined {
    this.#journal ??= new JournalVersions(this.root)
    const written = bestEffort(() => this.#journal?.of(stem, reach === 'latest-runs' ? LATEST_RUNS : Infinity))
    if (reach === 'latest-runs' && !written) return undefined
    const stored = bestEffort(() => this.#gitVersions().of(stem, reach === 'commits'))
    if (!written || !stored) return written ?? stored
    // Times are coarse, so they decide only between versions of which neither came from the other.
    return written.follows(stored.document) || written.time > stored.time() ? written : stored
  }

  isMerging(): boolean {
    return bestEffort(() => this.#gitVersions().isMerging()) ?? false
  }

  archivedInMerge(): readonly string[] {
    return bestEffort(() => this.#gitVersions().archivedInMerge()) ?? []
  }

  #gitVersions(): GitVersions {
    this.#git ??= new GitVersions(this.root)
    return this.#git
  }
}

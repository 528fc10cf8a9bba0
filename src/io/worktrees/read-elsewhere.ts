// Gathers what the clone's other worktrees and branches say. With none, it starts no git and writes nothing.

import { basename, join } from 'node:path'
import type { Card } from '../../board/card.js'
import { CARD_PLACES } from '../../board/places.js'
import { isTaskLintError } from '../../errors.js'
import { findElsewhere, type Parallel, QUIET_AFTER, type Source } from '../../tasks/elsewhere.js'
import type { UnmergedVersion } from '../../tasks/unmerged.js'
import { branchOf } from '../git/checkout.js'
import { bestEffort, entryAt } from '../write/entries.js'
import { readCardsAt } from './card-blobs.js'
import { branchesOf, type Clone, cloneAt, headOf, type Worktree } from './clone.js'
import { type Committed, readCommitted } from './committed.js'
import { fileOf, readUncommitted } from './uncommitted.js'

export function readParallel(root: string, time: number): Parallel {
  const clone = cloneAt(root)
  const reader = clone && new CloneReader(clone)
  const since = time - QUIET_AFTER
  return {
    elsewhereOf: (board) => findElsewhere(board, reader?.sources ?? [], reader?.versions ?? [], time),
    hasWorktrees: Boolean(clone?.others.length),
    branch: (clone && branchOf(clone.own)) ?? null,
    unread: reader?.unread ?? [],
    isQuiet: (card) => !wasEdited(root, card.stem, since) && !reader?.wasCommitted(reader.head, since),
  }
}

class CloneReader {
  readonly head: string | undefined
  readonly sources: Source[] = []
  readonly versions: readonly UnmergedVersion[]
  readonly unread: string[] = []
  #committed: Committed | undefined
  #branchCards: ReturnType<typeof readCardsAt> | undefined

  constructor(private readonly clone: Clone) {
    const branches = this.#attempt('the branches', () => branchesOf(clone.own)) ?? new Map<string, string>()
    this.head = headOf(clone.own, branches)
    for (const worktree of clone.others)
      this.#attempt(`the worktree ${worktree.top}`, () => this.sources.push(this.#worktree(worktree, branches)))

    // A branch that is being rebased is not at its worktree's commit, and holds the claims that are yet to be picked.
    const covered = new Set(this.sources.map(({ branch, tip }) => `${branch} ${tip}`))
    const own = branchOf(clone.own)
    for (const [branch, tip] of branches) {
      if (branch !== own && tip !== this.head && !covered.has(`${branch} ${tip}`))
        this.sources.push(this.#branch(branch, tip))
    }
    const hasOtherCommits = this.sources.some(({ tip }) => tip !== undefined && tip !== this.head)
    this.versions = hasOtherCommits ? this.#commits().versions : []
  }

  wasCommitted(tip: string | undefined, since: number): boolean {
    return tip !== undefined && (this.#commits().times[tip] ?? 0) > since
  }

  #worktree(worktree: Worktree, branches: ReadonlyMap<string, string>): Source {
    const { root, top } = worktree
    const { head, changes } = readUncommitted(worktree, this.clone.folder, headOf(worktree, branches))
    const branch = branchOf(worktree) ?? null
    return {
      branch,
      name: branch ?? basename(top),
      root,
      tip: head,
      uncommitted: changes,
      card: (stem) => fileOf(root, stem)?.card,
      hasChanged: (stem, since) => wasEdited(root, stem, since) || this.wasCommitted(head, since),
    }
  }

  #branch(branch: string, tip: string): Source {
    return {
      branch,
      name: branch,
      root: null,
      tip,
      uncommitted: new Map(),
      card: (stem) => this.#cardOnBranch(tip, stem),
      hasChanged: (_, since) => this.wasCommitted(tip, since),
    }
  }

  /** Whoever asks for one lists them all, so all are read at once. */
  #cardOnBranch(tip: string, stem: string): Card | undefined {
    const { own, folder } = this.clone
    const wanted = () => this.versions.flatMap((one) => one.tips.map((commit) => ({ commit, stem: one.stem })))
    this.#branchCards ??= bestEffort(() => readCardsAt(own.top, folder, wanted())) ?? (() => undefined)
    return this.#branchCards(tip, stem)
  }

  #commits(): Committed {
    const read = () =>
      readCommitted(
        this.clone,
        this.head,
        this.sources.flatMap(({ tip }) => tip ?? []),
      )
    this.#committed ??= this.#attempt('the commits of other branches', read) ?? { versions: [], times: {} }
    return this.#committed
  }

  #attempt<Result>(what: string, read: () => Result): Result | undefined {
    try {
      return read()
    } catch (error) {
      if (!isTaskLintError(error) && !(error as NodeJS.ErrnoException).syscall) throw error
      this.unread.push(`cannot read ${what}: ${(error as Error).message}`)
      return undefined
    }
  }
}

function wasEdited(root: string, stem: string, since: number): boolean {
  return CARD_PLACES.some(
    ({ folder }) => Number(bestEffort(() => entryAt(join(root, folder, `${stem}.md`)))?.mtimeMs ?? 0) > since,
  )
}

// Gathers what the clone's other worktrees and branches have changed, and what other clones have published.
// It uses no network, and writes only caches.

import { basename, join } from 'node:path'
import { cardPathsOf } from '../../board/places.js'
import { Document } from '../../card/document.js'
import { isTaskLintError } from '../../errors.js'
import { cached, unique } from '../../text/collect.js'
import { ALONE, type Parallel, type Place, type Source } from '../../view/source.js'
import { ticks } from '../clock.js'
import { askGit } from '../git/run.js'
import { isFolder } from '../paths.js'
import { otherClones } from '../sync/other-clones.js'
import { sharedBoardOf } from '../sync/setting.js'
import { readState, syncFolderOf, trackedTip } from '../sync/state.js'
import { bestEffort, entryAt, namesIn } from '../write/entries.js'
import { sleep } from '../write/lock.js'
import type { Changes } from './changes.js'
import { type Clone, cloneAt } from './clone.js'
import { type Committed, readCommitted } from './committed.js'
import { type Refs, readRefs, refFiles, type Worktree } from './refs.js'
import { isHalfMade, readUncommitted } from './uncommitted.js'
import { lacksFilesOf, uncommittedFiles } from './unmerged-files.js'

const MOST_READS = 5
/** Agents are often started together, each with a new worktree. */
const WAIT_FOR_WORKTREE_MS = 3000

/** For a claim, it gives git a moment to finish making a worktree. */
export function readParallel(root: string, isForClaim = false): Parallel {
  const start = ticks()
  for (let reads = 1; ; reads++) {
    const clone = cloneAt(root)
    if (!clone) return { ...ALONE, here: { ...ALONE.here, root }, fileTime }
    const reader = new CloneReader(clone)
    const { refs } = reader
    if (isForClaim && refs.worktrees.some(isHalfMade) && ticks() - start < WAIT_FOR_WORKTREE_MS) {
      sleep(50)
      continue
    }
    const parallel = reader.read()
    // After a commit in between, a claim would be neither in the files' changes nor in the commit that we know.
    const headsOf = ({ worktrees }: Refs): string => worktrees.map(({ head }) => head).join()
    if (refs.worktrees.length === 0 || headsOf(new CloneReader(clone).refs) === headsOf(refs)) return parallel
    if (reads >= MOST_READS)
      return { ...parallel, unread: [...parallel.unread, 'the worktrees keep changing their commits'] }
  }
}

/** The other worktrees' task roots. */
export function otherRootsOf(root: string): string[] {
  const clone = cloneAt(root)
  const roots = clone?.others.map(({ top }) => join(top, clone.folder)) ?? []
  if (!clone || roots.every(isFolder)) return roots
  return new CloneReader(clone).refs.worktrees.map(({ top, folder }) => join(top, folder)).filter(isFolder)
}

/** For a server: the other task roots, and the folders in which git notes a commit, a branch or a worktree. */
export function watchedBy(root: string): { roots: string[]; gitFolders: string[] } {
  const clone = cloneAt(root)
  if (!clone) return { roots: [], gitFolders: [] }
  const { commonDir } = clone.own
  const linked = namesIn(join(commonDir, 'worktrees')).map((name) => join('worktrees', name))
  const folders = ['', 'worktrees', 'refs', ...linked, ...refFiles(clone)].map((name) => join(commonDir, name))
  return { roots: otherRootsOf(root), gitFolders: unique([...folders, syncFolderOf(commonDir)]).filter(isFolder) }
}

class CloneReader {
  readonly refs: Refs
  readonly #unread: string[] = []

  constructor(private readonly clone: Clone) {
    const own = { ...clone.own, head: undefined, branch: undefined, folder: clone.folder }
    this.refs = this.#attempt('the branches', () => readRefs(clone)) ?? {
      own,
      worktrees: [],
      branches: [],
      isOwnShared: true,
      trunk: undefined,
    }
  }

  read(): Parallel {
    const { own, worktrees } = this.refs
    const board = this.#attempt('the configuration of the default branch', () => sharedBoardOf(this.refs))
    const state = board && readState(board)
    // An exchange fetches the default branch too, and leaves the remote-tracking branch as it is.
    const ahead = state && state.trunk !== trackedTip(board) ? state.trunk : null
    const afterFetch = `${board?.trunk.remote}/${board?.trunk.name}`
    const unfetched = `${afterFetch} (after git fetch)`
    const branches = [...this.refs.branches, ...(ahead ? [{ name: unfetched, tip: ahead, isDefault: true }] : [])]
    const inWorktrees = worktrees.map((one) => this.#placeOf(one))
    const onBranches = branches.map(({ name, tip, isDefault }) => ({
      branch: name,
      name,
      root: null,
      isMain: isDefault,
      tip,
    }))
    // Where two have one commit, the first is named. The default branch comes before the branches that were made from it.
    const isDefault = ({ branch }: Omit<Place, 'time'>): boolean =>
      branches.some((one) => one.isDefault && one.name === branch)
    const all = [...inWorktrees, ...onBranches]
    const places = [
      ...all.filter(isDefault),
      ...all.filter(({ isMain }) => isMain),
      ...all.filter(({ branch }) => branch),
      ...all,
    ]
    const tips = unique(places.flatMap(({ tip }) => tip ?? [])).filter((tip) => tip !== own.head)
    const trunk = unique(branches.flatMap(({ tip, isDefault }) => (isDefault ? tip : [])))
    let committed: Committed | undefined
    const commits = (): Committed =>
      (committed ??= this.#attempt('the commits of other branches', () => readCommitted(own, tips, trunk)) ?? {
        changes: [],
        times: {},
      })
    const timed = (place: Omit<Place, 'time'>): Place => ({
      ...place,
      ...(place.name === unfetched && { branch: board?.trunk.name ?? null, tip: undefined, afterFetch }),
      time: () => commits().times[place.tip ?? ''] ?? 0,
    })

    const byTip = new Map(places.toReversed().map((place) => [place.tip, place]))
    const changed: (readonly [Omit<Place, 'time'> | undefined, Changes | undefined])[] = [
      ...(tips.length > 0 ? commits().changes : []).map(([tip, changes]) => [byTip.get(tip), changes] as const),
      ...worktrees.map(
        (one) =>
          [
            { ...this.#placeOf(one), isUncommitted: true },
            this.#attempt(`the worktree ${one.top}`, () => readUncommitted(one)),
          ] as const,
      ),
    ]
    const read = [...tips, ...(own.head === undefined ? [] : [own.head])]
    const published = state && this.#attempt("the other clones' cards", () => otherClones(board, state, read))
    const [lacking, uncommitted] = [new Map<string, boolean>(), new Map<Worktree, string[]>()]
    const lacks = (commit: string | undefined): boolean =>
      commit !== undefined && cached(lacking, commit, () => lacksFilesOf(own, commit))
    const uncommittedIn = (name?: string): string[] => {
      const worktree = name === undefined ? own : worktrees[inWorktrees.findIndex((place) => place.name === name)]
      return worktree ? cached(uncommitted, worktree, () => uncommittedFiles(worktree)) : []
    }
    return {
      sources: [
        ...changed.flatMap(([place, changes]) => (place && changes ? sourceOf(timed(place), changes) : [])),
        ...(published ?? []).map(([place, changes]) => sourceOf(place, changes)),
      ],
      shared: state && { remote: board.remote, heardAt: state.heardAt, hasUnpublished: state.hasUnpublished === true },
      here: timed(this.#placeOf(own)),
      isHiddenHere: !this.refs.isOwnShared,
      hasWorktrees: this.clone.others.length > 0,
      hasOtherPlaces: all.some(({ branch }) => branch !== own.branch),
      unread: this.#unread,
      lacksFilesOf: lacks,
      uncommittedFiles: uncommittedIn,
      hasUnmergedFiles: (name) =>
        lacks(all.find((place) => place.name === name)?.tip) || uncommittedIn(name).length > 0,
      isIgnored: (root, path) => askGit(root, ['check-ignore', '--', `./${path}`]) !== undefined,
      fileTime,
    }
  }

  #placeOf({ top, gitDir, commonDir, folder, head, branch }: Worktree): Omit<Place, 'time'> {
    const isMain = gitDir === commonDir || this.refs.branches.some((one) => one.isDefault && one.name === branch)
    return { branch: branch ?? null, name: branch ?? basename(top), root: join(top, folder), isMain, tip: head }
  }

  #attempt<Result>(what: string, read: () => Result): Result | undefined {
    try {
      return read()
    } catch (error) {
      if (!isTaskLintError(error) && !(error as NodeJS.ErrnoException).syscall) throw error
      this.#unread.push(`cannot read ${what}: ${(error as Error).message}`)
      return undefined
    }
  }
}

export function sourceOf(place: Place, { before, after, damaged }: Changes): Source {
  const documents = (files: Changes['after']): Map<string, Document> =>
    new Map(files.map(([path, text]) => [path, Document.fromText(text)]))
  return { place, before: documents(before), after: documents(after), damaged }
}

function fileTime(root: string, stem: string): number {
  for (const path of cardPathsOf(stem)) {
    const entry = bestEffort(() => entryAt(`${root}/${path}`))
    if (entry) return Number(entry.mtimeMs)
  }
  return 0
}

import { dirname, resolve, sep } from 'node:path'
import { TaskLintError } from '../../errors.js'
import type { Listing, Snapshot } from '../../snapshot/snapshot.js'
import { cached, groupBy, unique } from '../../text/collect.js'
import { folderOf, join, nameOf, selfAndAncestors } from '../../text/paths.js'
import { checkoutOf, isFolder, pathInside, realPath } from '../paths.js'
import { Filters } from './filters.js'
import { otherParents } from './merging.js'
import { type Blobs, blobOf, type GitEntry, type GitTree, listTree, readBlobs, treeSnapshot } from './objects.js'
import { parseRawDiff, RAW_DIFF, type RawChange } from './raw-diff.js'
import { askGit, type GitPlace, gitText } from './run.js'

/** For each path that a change has touched, its entry before; none for an added one. */
export type FormerEntries = ReadonlyMap<string, GitEntry | undefined>

const EMPTY_TREE: Readonly<Record<string, string>> = {
  sha1: '4b825dc642cb6eb9a060e54bf8d69288fbee4904',
  sha256: '6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321',
}
const LAYOUT = 'rev-parse --show-toplevel --git-dir --git-common-dir --show-object-format --revs-only HEAD'

/** Reads a repository, and never writes to its index or working tree. Folders are given from its top. */
export class Repository {
  readonly top: string
  /** None before the first commit. */
  readonly head: string | undefined
  readonly #place: GitPlace
  readonly #gitDir: string
  readonly #emptyTree: string
  readonly #filters: Filters
  readonly #blobs: Blobs = new Map()
  readonly #staged = new Map<string, FormerEntries>()
  readonly #indexTrees = new Map<string, GitTree>()

  /** The repository that holds `path`. */
  static open(path: string): Repository {
    let folder = checkoutOf(path) ?? path
    while (!isFolder(folder)) folder = dirname(folder)
    return new Repository(folder, {})
  }

  /**
   * The same, but in a hook the repository and the index that git has named: under `commit -a` that is a temporary one.
   * Their paths are from the folder in which git has started the hook.
   */
  static ofCommit(path: string): Repository {
    const { GIT_DIR, GIT_COMMON_DIR, GIT_WORK_TREE, GIT_INDEX_FILE } = process.env
    if (!GIT_DIR && !GIT_INDEX_FILE) return Repository.open(path)
    return new Repository(process.cwd(), { GIT_DIR, GIT_COMMON_DIR, GIT_WORK_TREE, GIT_INDEX_FILE })
  }

  private constructor(folder: string, env: Readonly<Record<string, string | undefined>>) {
    const answer = gitText(folder, LAYOUT.split(' '), undefined, { env })
    const [top = '', gitDir = '', commonDir = '', format = '', head] = answer.trimEnd().split('\n')
    this.top = realPath(top)
    this.head = head
    this.#gitDir = resolve(folder, gitDir)
    // A hook's script may have left the top, where git is run from now on.
    const shared = resolve(folder, commonDir)
    const named = env.GIT_DIR && {
      GIT_DIR: this.#gitDir,
      GIT_WORK_TREE: top,
      GIT_COMMON_DIR: env.GIT_COMMON_DIR && shared,
    }
    this.#place = { top, commonDir: shared, env: { ...env, ...named } }
    this.#filters = new Filters(this.#place, top)
    this.#emptyTree = EMPTY_TREE[format] ?? ''
  }

  git(...args: string[]): string {
    return gitText(this.#place, args)
  }

  /** The path of a folder from the top. */
  pathOf(folder: string): string {
    const path = pathInside(this.top, realPath(folder))
    if (path === undefined) throw new TaskLintError('git', `${folder} is outside the repository at ${this.top}`)
    return path
  }

  commitOf(revision: string): string | undefined {
    return askGit(this.#place, ['rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`])
  }

  /** A squashed branch counts as one, so that its issues are as old as they are in a merge. */
  parentsOfNextCommit(): string[] {
    return unique([...(this.head ? [this.head] : []), ...otherParents(this.#gitDir)])
  }

  /** What the next commit changes. */
  stagedSince(commit: string | undefined): FormerEntries {
    return cached(this.#staged, commit ?? this.#emptyTree, (base) => {
      return new Map(this.#diffIndex(base, '').map(({ path, before }) => [path, before]))
    })
  }

  deletedSince(commit: string, side: 'index' | 'working-tree'): string[] {
    return this.#pathsInDiff([...(side === 'index' ? ['--cached'] : []), '--diff-filter=D', commit], '')
  }

  /** The tracked files below a folder in which the working tree may differ from a commit, from the top. */
  changedSince(commit: string, folder: string): string[] {
    return this.#pathsInDiff([commit], folder)
  }

  /** The files below a folder that `git add` would add, change or remove, each from that folder. */
  unstagedIn(folder: string): string[] {
    const options = ['-z', '--full-name', '--modified', '--others', '--exclude-standard']
    const paths = this.git('ls-files', ...options, '--', pathspecOf(folder)).split('\0')
    // Another repository is listed as a folder.
    return paths.filter((path) => path && !path.endsWith('/')).map((path) => path.slice(join(folder, '').length))
  }

  /** What a commit would hold now. */
  indexTree(folder: string): GitTree {
    return cached(this.#indexTrees, folder, () => {
      const prefix = join(folder, '')
      const tree = new Map<string, GitEntry>()
      for (const { path, after } of this.#diffIndex(this.#emptyTree, folder)) {
        if (!path.startsWith(prefix)) continue
        const name = path.slice(prefix.length)
        if (!after) throw new TaskLintError('git', `${name} is unmerged: resolve it, and stage it`)
        tree.set(name, after)
      }
      return tree
    })
  }

  commitTree(commit: string, folder: string): GitTree {
    return listTree(this.#place, commit, folder)
  }

  /** During a merge, the working tree has the commits of all parents, so all of them count. */
  mergeBase(revision: string): string {
    const commit = this.commitOf(revision)
    if (commit === undefined)
      throw new TaskLintError('git', `this repository has no commit "${revision}"; fetch it first`)
    const base = this.knownMergeBase(commit)
    if (base !== undefined) return base
    throw new TaskLintError(
      'git',
      `HEAD and "${revision}" have no merge base here; in a shallow clone, fetch more history`,
    )
  }

  knownMergeBase(commit: string): string | undefined {
    return askGit(this.#place, ['merge-base', commit, ...this.parentsOfNextCommit()])
  }

  /** All snapshots share their blobs, so one that both sides of a change have is read and parsed once. */
  snapshot(tree: GitTree, folder: string): Snapshot {
    return this.#filters.applyTo(treeSnapshot(this.#place, tree, this.#blobs), tree, folder)
  }

  /** Reads these files with one call, before a snapshot is asked for each. */
  preload(entries: readonly (GitEntry | undefined)[]): void {
    const ids = entries.flatMap((entry) => blobOf(entry) ?? [])
    readBlobs(this.#place, ids, this.#blobs)
  }

  /** The index with some of `stagedSince` taken back. Far cheaper than listing the commit, as they share most folders. */
  reverted(index: Snapshot, changes: FormerEntries, root: string): Snapshot {
    const old = this.snapshot(new Map([...changes].flatMap(([path, entry]) => (entry ? [[path, entry]] : []))), root)
    const children = groupBy(new Set([...changes.keys()].flatMap((path) => [...selfAndAncestors(path)])), folderOf)
    const listings = new Map<string, Listing>()
    const list = (folder: string): Listing =>
      children.has(folder) ? cached(listings, folder, revert) : index.list(folder)
    const revert = (folder: string): Listing => {
      const listing = new Map(index.list(folder))
      for (const path of children.get(folder) ?? [])
        if (changes.has(path) || list(path).size === 0) listing.delete(nameOf(path))
      for (const [name, kind] of old.list(folder)) listing.set(name, kind)
      return listing
    }
    return { list, read: (path) => (changes.has(path) ? old : index).read(path) }
  }

  /** Unlike `ls-files`, this leaves out what is only intended to be added. */
  #diffIndex(base: string, folder: string): RawChange[] {
    const options = [...RAW_DIFF, '--cached', '--ita-invisible-in-index']
    return parseRawDiff(this.git('diff-index', ...options, base, '--', pathspecOf(folder)))
  }

  #pathsInDiff(args: readonly string[], folder: string): string[] {
    return parseRawDiff(this.git('diff-index', ...RAW_DIFF, ...args, '--', pathspecOf(folder))).map(({ path }) => path)
  }
}

/** Lets this process's git use one checkout that belongs to another user. */
export function trustFolder(top: string): void {
  const count = Number(process.env.GIT_CONFIG_COUNT ?? 0)
  process.env[`GIT_CONFIG_KEY_${count}`] = 'safe.directory'
  process.env[`GIT_CONFIG_VALUE_${count}`] = top.replaceAll(sep, '/')
  process.env.GIT_CONFIG_COUNT = String(count + 1)
}

function pathspecOf(folder: string): string {
  return folder ? `:(top,literal)${folder}` : ':/'
}

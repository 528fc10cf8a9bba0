import { existsSync, readFileSync } from 'node:fs'
import { dirname, resolve, sep } from 'node:path'
import { TaskLintError } from '../../errors.js'
import { type EntryKind, type Listing, type Snapshot, snapshotOf } from '../../snapshot/snapshot.js'
import { cached, groupBy } from '../../text/collect.js'
import { folderOf, nameOf, selfAndAncestors } from '../../text/paths.js'
import { checkoutOf, isFolder, pathInside, realPath } from '../paths.js'
import { Blobs } from './blobs.js'
import { git } from './git.lazy.js'

/** The files below one folder of the index or a commit: each path from that folder, with its mode and object id. */
export type GitTree = ReadonlyMap<string, GitEntry>

interface GitEntry {
  readonly mode: string
  readonly id: string
}

const EMPTY_TREE: Readonly<Record<string, string>> = {
  sha1: '4b825dc642cb6eb9a060e54bf8d69288fbee4904',
  sha256: '6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321',
}

/** Reads a repository, and never writes to its index or working tree. Folders are given from its top. */
export class Repository {
  readonly #staged = new Map<string, Promise<GitTree>>()
  readonly #indexTrees = new Map<string, Promise<GitTree>>()

  /** The repository that holds `path`; in a hook, the one that git has named, from the folder that git has chosen. */
  static async open(path: string): Promise<Repository> {
    let folder = process.env.GIT_DIR || process.env.GIT_INDEX_FILE ? process.cwd() : (checkoutOf(path) ?? path)
    while (!isFolder(folder)) folder = dirname(folder)
    const answer = await git(folder, [
      'rev-parse',
      '--show-toplevel',
      '--git-path',
      'MERGE_HEAD',
      '--git-path',
      'objects/pack',
      '--show-object-format',
      '--revs-only',
      'HEAD',
    ])
    const [top = '', mergeHead = '', packs = '', format = '', head] = answer.trimEnd().split('\n')
    const blobs = new Blobs({
      top: folder,
      commonDir: resolve(folder, packs, '../..'),
      env: { GIT_DIR: process.env.GIT_DIR },
    })
    return new Repository(folder, realPath(top), resolve(folder, mergeHead), EMPTY_TREE[format] ?? '', head, blobs)
  }

  private constructor(
    private readonly folder: string,
    readonly top: string,
    private readonly mergeHeadFile: string,
    private readonly emptyTree: string,
    /** None before the first commit. */
    readonly head: string | undefined,
    readonly blobs: Blobs,
  ) {}

  git(...args: string[]): Promise<string> {
    return git(this.folder, args)
  }

  /** The path of a folder from the top. */
  pathOf(folder: string): string {
    const path = pathInside(this.top, realPath(folder))
    if (path === undefined) throw new TaskLintError('git', `${folder} is outside the repository at ${this.top}`)
    return path
  }

  /** The parents of the commit being made. During a clean merge only the environment names the others. */
  parentsOfNextCommit(): string[] {
    const fromFile = existsSync(this.mergeHeadFile) ? readFileSync(this.mergeHeadFile, 'utf8').split('\n') : []
    const fromEnvironment = Object.keys(process.env).flatMap(
      (name) => /^GITHEAD_([0-9a-f]{40,64})$/i.exec(name)?.[1]?.toLowerCase() ?? [],
    )
    return [...new Set([this.head ?? '', ...fromFile, ...fromEnvironment])].filter(Boolean)
  }

  /** The paths that the next commit changes, each with its entry in a commit; an added one has the mode `000000`. */
  stagedSince(commit: string | undefined): Promise<GitTree> {
    return cached(this.#staged, commit ?? this.emptyTree, async (base) =>
      treeOf('', (await this.#diffIndex(base, '')).matchAll(/:(\d+) \d+ (\w+) \w+ \w\0([^\0]*)\0/g)),
    )
  }

  async deletedSince(commit: string, side: 'index' | 'working-tree'): Promise<string[]> {
    const options = [...(side === 'index' ? ['--cached'] : []), '--no-renames', '--diff-filter=D', '--name-only', '-z']
    return (await this.git('diff-index', ...options, commit, '--', ':/')).split('\0').slice(0, -1)
  }

  /** The files below a folder that `git add` would add, change or remove, each from that folder. */
  async unstagedIn(folder: string): Promise<string[]> {
    const options = ['-z', '--full-name', '--modified', '--others', '--exclude-standard']
    const paths = (await this.git('ls-files', ...options, '--', pathspecOf(folder))).split('\0')
    // Another repository is listed as a folder.
    return paths.filter((path) => path && !path.endsWith('/')).map((path) => path.slice(folder ? folder.length + 1 : 0))
  }

  /** What a commit would hold now. */
  indexTree(folder: string): Promise<GitTree> {
    return cached(this.#indexTrees, folder, async () => {
      const raw = await this.#diffIndex(this.emptyTree, folder)
      const tree = treeOf(folder, raw.matchAll(/:\d+ (\d+) \w+ (\w+) \w\0([^\0]*)\0/g))
      for (const [path, entry] of tree)
        if (isAbsent(entry)) throw new TaskLintError('git', `${path} is unmerged: resolve it, and stage it`)
      return tree
    })
  }

  async commitTree(commit: string, folder: string): Promise<GitTree> {
    return parseTree(folder, await this.git(...listTreeArguments(commit, folder)))
  }

  /** During a merge, the working tree has the commits of all parents, so all of them count. */
  async mergeBase(revision: string): Promise<string> {
    const commit = await this.git('rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`).catch(() => {
      throw noCommit(revision)
    })
    const base = await this.git('merge-base', commit.trim(), ...this.parentsOfNextCommit()).catch(() => {
      throw noMergeBase(revision)
    })
    return base.trim()
  }

  /** Read it inside `blobs.settle`. */
  snapshot(tree: GitTree): Snapshot {
    const kindOf = (entry: GitEntry): EntryKind => (entry.mode.startsWith('100') ? 'file' : 'other')
    return snapshotOf(
      Array.from(tree, ([path, entry]) => [path, kindOf(entry)]),
      (path) => {
        const entry = tree.get(path)
        return entry && kindOf(entry) === 'file' ? this.blobs.read(entry.id) : undefined
      },
    )
  }

  /** The index with some of `stagedSince` taken back. Far cheaper than listing the commit, as they share most folders. */
  reverted(index: Snapshot, changes: GitTree): Snapshot {
    const old = this.snapshot(new Map([...changes].filter(([, entry]) => !isAbsent(entry))))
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
  #diffIndex(base: string, folder: string): Promise<string> {
    return this.git(
      'diff-index',
      '--cached',
      '--ita-invisible-in-index',
      '--no-renames',
      '-z',
      base,
      '--',
      pathspecOf(folder),
    )
  }
}

export function noCommit(revision: string): TaskLintError {
  return new TaskLintError('git', `this repository has no commit "${revision}"; fetch it first`)
}

export function noMergeBase(revision: string): TaskLintError {
  return new TaskLintError(
    'git',
    `HEAD and "${revision}" have no merge base here; in a shallow clone, fetch more history`,
  )
}

/** Lets this process's git use one checkout that belongs to another user. */
export function trustFolder(top: string): void {
  const count = Number(process.env.GIT_CONFIG_COUNT ?? 0)
  process.env[`GIT_CONFIG_KEY_${count}`] = 'safe.directory'
  process.env[`GIT_CONFIG_VALUE_${count}`] = top.replaceAll(sep, '/')
  process.env.GIT_CONFIG_COUNT = String(count + 1)
}

export function listTreeArguments(commit: string, folder: string): string[] {
  return ['ls-tree', '-r', '-z', '--full-tree', commit, ...(folder ? ['--', `:(literal)${folder}`] : [])]
}

export function parseTree(folder: string, listing: string): GitTree {
  return treeOf(folder, listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]*)\0/g))
}

export function subtree(tree: GitTree, folder: string): GitTree {
  const prefix = folder && `${folder}/`
  const below = [...tree].filter(([path]) => path.startsWith(prefix))
  return new Map(below.map(([path, entry]) => [path.slice(prefix.length), entry]))
}

function pathspecOf(folder: string): string {
  return folder ? `:(top,literal)${folder}` : ':/'
}

function isAbsent({ mode }: GitEntry): boolean {
  return mode === '000000'
}

function treeOf(folder: string, records: Iterable<RegExpExecArray>): GitTree {
  const prefix = folder && `${folder}/`
  const tree = new Map<string, GitEntry>()
  for (const [, mode = '', id = '', path = ''] of records)
    if (path.startsWith(prefix)) tree.set(path.slice(prefix.length), { mode, id })
  return tree
}

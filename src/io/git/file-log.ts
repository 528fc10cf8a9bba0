// The changes to some files below a task root: in each commit, and since the last one.

import { statSync } from 'node:fs'
import { join as joinNative } from 'node:path'
import { unique } from '../../text/collect.js'
import { folderOf, join, nameOf } from '../../text/paths.js'
import { relativePath } from '../paths.js'
import { type Checkout, lineOf } from './checkout.js'
import { blobOf } from './objects.js'
import { parseRawLog, RAW_DIFF } from './raw-diff.js'
import { gitText } from './run.js'

/** The ids of its blobs. Its path is from the task root. */
export interface ChangedFile {
  readonly path: string
  readonly before?: string | undefined
  readonly after?: string | undefined
}

export interface LoggedCommit {
  readonly id: string
  readonly author: string
  /** Milliseconds since 1970. A rebase changes only the second. */
  readonly authored: number
  readonly committed: number
  /** A shallow clone lacks its parents, so it seems to add every file. */
  readonly isCutOff: boolean
  readonly files: ChangedFile[]
}

export interface Page {
  readonly since: number | undefined
  readonly skip: number
  readonly count: number
}

type Ids = readonly (string | undefined)[]

/** Each commit has its own large tree of a collection. git would keep 96 MiB of them, and that takes a third longer. */
const CACHE_BYTES = { least: 4 << 20, perFile: 5000 }
const LOG = 'log -z --no-color --no-show-signature --encoding=UTF-8'
const RAW = [...RAW_DIFF, '--no-merges', '--root', '--no-relative']
const STATUS = 'status --porcelain=v2 -z --no-renames --untracked-files=all --ignored=matching --ignore-submodules'

export class FileLog {
  readonly #prefix: string
  readonly #pathspecs: readonly string[]
  readonly #cacheLimit: readonly string[]
  readonly #cutOff: ReadonlySet<string>

  /** `size` is the number of entries in the largest folder. */
  constructor(
    readonly checkout: Checkout,
    root: string,
    private readonly paths: readonly string[],
    size: number,
  ) {
    this.#prefix = join(relativePath(checkout.top, root), '')
    this.#pathspecs = paths.map((path) => `:(literal)${this.#prefix}${path}`)
    this.#cacheLimit = ['-c', `core.deltaBaseCacheLimit=${Math.max(CACHE_BYTES.least, CACHE_BYTES.perFile * size)}`]
    this.#cutOff = new Set(lineOf(joinNative(checkout.commonDir, 'shallow'))?.split('\n'))
  }

  get isShallow(): boolean {
    return this.#cutOff.size > 0
  }

  /** When a commit, a checkout or a merge last moved HEAD. */
  get headMoved(): number {
    const files = ['logs/HEAD', 'index'].map((name) =>
      statSync(joinNative(this.checkout.gitDir, name), { throwIfNoEntry: false }),
    )
    return files.find(Boolean)?.mtimeMs ?? 0
  }

  /** Newest first. A merge is left out, as its changes are those of the commits that it joins. */
  commits({ since, skip, count }: Page): LoggedCommit[] {
    const args = [...this.#log(since), ...RAW, `--skip=${skip}`, `--max-count=${count}`, '--', ...this.#pathspecs]
    return parseRawLog(gitText(this.checkout.top, args)).map(({ header, changes }) => ({
      ...this.#commitOf(header),
      files: changes.map(({ path, before, after }) => ({
        path: this.#inRoot(path),
        before: blobOf(before),
        after: blobOf(after),
      })),
    }))
  }

  /**
   * The same for one file that is at any one of the paths; `isOlder` if it was there before these commits. A pathspec
   * would make git compare two large trees for each commit, which takes three times as long as a lookup in one.
   */
  commitsOfFile(since: number | undefined): { commits: LoggedCommit[]; isOlder: boolean } {
    const lines = this.#ask(this.#log(since), [])
    const heads = lines.map((line) => line.split(',', 3) as [id: string, tree: string, parents: string])
    const indexes = new Map<string, number>()
    for (let index = 0; index < heads.length; index++) indexes.set(heads[index]?.[0] as string, index)
    const beyond = heads.filter((head) => !indexes.has(head[2])).flatMap((head) => head[2].split(' '))
    const outside = heads.length > 0 ? unique(beyond.filter((id) => id && !indexes.has(id))) : ['HEAD']
    for (const id of outside) indexes.set(id, indexes.size)
    const found = this.#locate([...heads.map((head) => head[1]), ...outside])
    const commits: LoggedCommit[] = []
    heads.forEach((head, index) => {
      const old = found[indexes.get(head[2]) ?? -1]
      const now = found[index]
      if (head[2].includes(' ') || (old?.id === now?.id && old?.path === now?.path)) return
      const files = [old ? { path: old.path, before: old.id } : [], now ? { path: now.path, after: now.id } : []]
      commits.push({ ...this.#commitOf(lines[index] as string), files: files.flat() })
    })
    return { commits, isOlder: found.slice(heads.length).some(Boolean) }
  }

  /** The files that differ from HEAD, staged or not, and the files and folders that git ignores. */
  uncommitted(): { files: ChangedFile[]; ignored: string[] } {
    const result: { files: ChangedFile[]; ignored: string[] } = { files: [], ignored: [] }
    for (const entry of this.#ask(STATUS.split(' '), this.#pathspecs)) {
      const words = entry.split(' ')
      const pathFrom = (index: number): string => this.#inRoot(words.slice(index).join(' '))
      const blobAt = (mode: number, id: number): string | undefined =>
        blobOf({ mode: words[mode] ?? '', id: words[id] ?? '' })
      if (words[0] === '1') result.files.push({ path: pathFrom(8), before: blobAt(3, 6) })
      else if (words[0] === 'u') result.files.push({ path: pathFrom(10), before: blobAt(4, 8) })
      else if (words[0] === '?') result.files.push({ path: pathFrom(1) })
      else if (words[0] === '!') result.ignored.push(pathFrom(1).replace(/\/$/, ''))
    }
    return result
  }

  /** For each tree, the first of the paths that it has. Most have the very first. */
  #locate(trees: readonly string[]): ({ path: string; id: string } | undefined)[] {
    let found: ({ path: string; id: string } | undefined)[] = []
    for (const paths of [this.paths.slice(0, 1), this.paths.slice(1)]) {
      const pending = trees.map((tree, index) => (found[index] ? undefined : tree))
      const folders = this.#lookUp(paths.map((path) => [pending, this.#prefix + folderOf(path)]))
      const files = this.#lookUp(paths.map((path, at) => [folders[at] ?? [], nameOf(path)]))
      paths.forEach((path, at) => {
        found = (files[at] ?? []).map((id, index) => found[index] ?? (id ? { path, id } : undefined))
      })
    }
    return found
  }

  /** For each query, the id at its path in each tree. Neighbouring commits often share a folder, which is searched once. */
  #lookUp(queries: readonly (readonly [trees: Ids, path: string])[]): Ids[] {
    const isAsked = (tree: string | undefined, index: number, trees: Ids): boolean =>
      tree !== undefined && tree !== trees[index - 1]
    const input = queries.map(([trees, path]) => [...trees.filter(isAsked), ''].join(`:${path}\n`)).join('')
    const canBeAsked = input !== '' && !queries.some(([, path]) => path.includes('\n'))
    const args = [...this.#cacheLimit, 'cat-file', '--batch-check=%(objectname)', '--buffer']
    const lines = canBeAsked ? gitText(this.checkout.top, args, input).split('\n') : []
    let at = -1
    return queries.map(([trees]) =>
      trees.map((tree, index) => {
        const line = lines[isAsked(tree, index, trees) ? ++at : at]
        return tree === undefined || line?.endsWith(' missing') ? undefined : line
      }),
    )
  }

  #log(since = 0): string[] {
    const maxAge = `--max-age=${Math.max(0, Math.floor(since / 1000))}`
    return [...this.#cacheLimit, ...LOG.split(' '), '--format=%H,%T,%P,%at,%ct,%aN', maxAge, '--ignore-missing', 'HEAD']
  }

  #commitOf(line: string): LoggedCommit {
    const [id = '', , , authored, committed, ...author] = line.split(',')
    return {
      id,
      author: author.join(','),
      authored: Number(authored) * 1000,
      committed: Number(committed) * 1000,
      isCutOff: this.#cutOff.has(id),
      files: [],
    }
  }

  #ask(args: readonly string[], pathspecs: readonly string[]): string[] {
    return gitText(this.checkout.top, [...args, '--', ...pathspecs])
      .split('\0')
      .slice(0, -1)
  }

  /** A folder above the task root becomes the root. */
  #inRoot(path: string): string {
    return path.slice(this.#prefix.length)
  }
}

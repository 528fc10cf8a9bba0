// A board's files in commits and in the index of a merge, and the one place that changes that index.

import { isMarkdown } from '../../board/names.js'
import { isCardPath } from '../../board/places.js'
import type { Document } from '../../card/document.js'
import { ARCHIVE, TRASH } from '../../card/format.js'
import { type File, type Files, REGULAR } from '../../merge/files.js'
import type { Three } from '../../merge/three-way.js'
import { cached, groupBy, unique } from '../../text/collect.js'
import { folderOf, join, nameOf } from '../../text/paths.js'
import { listTree, readBlobs } from './objects.js'
import { gitText } from './run.js'

export interface IndexEntry {
  readonly path: string
  /** 0 unless it is unmerged: then 1 is the base, 2 ours and 3 theirs. */
  readonly stage: number
  readonly file: File
}

const INDEX_ENTRY = /(\d+) (\w+) (\d)\t([^\0]*)\0/g

/** `folder` is the task root, from the top. */
export class BoardFiles {
  readonly #trees = new Map<string, Files>()
  readonly #blobs = new Map<string, Document>()

  constructor(
    readonly top: string,
    readonly folder: string,
  ) {}

  /** With no commit there are none. */
  at(commit: string | undefined): Files {
    if (commit === undefined) return new Map()
    return cached(this.#trees, commit, () => this.#list(commit, this.folder))
  }

  /** Where some of these commits have no board here, as another has moved it, finds theirs by the cards' names. */
  followMove(commits: readonly string[]): void {
    const hasBoard = (commit: string): boolean => [...this.at(commit).keys()].some(isCardPath)
    const mover = commits.find(hasBoard)
    if (mover === undefined) return
    const names = new Set([...this.at(mover).keys()].filter(isCardPath).map(nameOf))
    for (const commit of commits.filter((one) => !hasBoard(one))) {
      const alike = [...listTree(this.top, commit, '').keys()].filter((path) => names.has(nameOf(path)))
      const parents = unique(alike.map((path) => folderOf(folderOf(path))))
      const roots = parents.map((folder) => (nameOf(folder) === ARCHIVE ? folderOf(folder) : folder))
      const root = roots.find(
        (folder) => nameOf(folder) !== TRASH && ![...this.#list(mover, folder).keys()].some(isCardPath),
      )
      if (root !== undefined) this.#trees.set(commit, this.#list(commit, root))
    }
  }

  #list(commit: string, folder: string): Files {
    return new Map(
      Array.from(listTree(this.top, commit, folder), ([path, { id, mode }]) => [path, this.file(id, mode)]),
    )
  }

  file(id: string, mode = REGULAR): File {
    return { id, mode, read: () => this.#blobs.get(id) ?? this.#load(id) }
  }

  /** With `--resolve-undo`, the entries that conflicts had before they were resolved. */
  index(option: '--stage' | '--resolve-undo'): IndexEntry[] {
    const listing = gitText(this.top, ['ls-files', '-z', option, '--', `:(literal)${this.folder || '.'}`])
    const entries = Array.from(listing.matchAll(INDEX_ENTRY), ([, mode, id = '', stage, path = '']) => ({
      path: this.folder ? path.slice(this.folder.length + 1) : path,
      stage: Number(stage),
      file: this.file(id, mode),
    }))
    // So that its blobs are read with those of the commits.
    if (option === '--stage') this.#trees.set(option, new Map(entries.map(({ path, file }) => [path, file])))
    return entries
  }

  /** Of the whole repository, from its top. */
  unmergedPaths(): string[] {
    const entries = gitText(this.top, ['ls-files', '-z', '--unmerged']).matchAll(INDEX_ENTRY)
    return [...new Set(Array.from(entries, ([, , , , path = '']) => path))]
  }

  /** As they are in the working tree, which may not have them. */
  stage(paths: readonly string[]): void {
    const input = paths.map((path) => `${join(this.folder, path)}\0`).join('')
    if (input) gitText(this.top, ['update-index', '--add', '--remove', '-z', '--stdin'], input)
  }

  /** So that git commits none of them before it is resolved. A side that has deleted one gets an empty file. */
  markUnmerged(conflicts: readonly (readonly [path: string, versions: Three<File | undefined>])[]): void {
    if (conflicts.length === 0) return
    const store = (bytes: Buffer): string => gitText(this.top, ['hash-object', '-w', '--stdin'], bytes).trim()
    const empty = store(Buffer.alloc(0))
    const records = conflicts.flatMap(([path, { base, ours, theirs }]) => {
      const stages = [base, ours, theirs].flatMap((file, index) =>
        file || index > 0
          ? `${file?.mode ?? REGULAR} ${file ? (file.id ?? store(file.read().bytes)) : empty} ${index + 1}`
          : [],
      )
      return [`0 ${'0'.repeat(empty.length)}`, ...stages].map((entry) => `${entry}\t${join(this.folder, path)}\0`)
    })
    gitText(this.top, ['update-index', '-z', '--index-info'], records.join(''))
  }

  /** With one call, all that is like it: the files that differ between the commits, or else all markdown. */
  #load(id: string): Document {
    const trees = [...this.#trees.values()]
    const byId = groupBy(
      trees.flatMap((tree) => [...tree]),
      ([, file]) => file.id as string,
    )
    const differs = (one: string): boolean =>
      byId.get(one)?.some(([path]) => trees.some((tree) => tree.get(path)?.id !== one)) ?? true
    const isChange = differs(id)
    const alike = [...byId].filter(
      ([one, [[path, { mode }]]]) =>
        !this.#blobs.has(one) && mode.startsWith('100') && (isChange ? differs(one) : isMarkdown(path)),
    )
    for (const [one, document] of readBlobs(this.top, [id, ...alike.map(([one]) => one)]))
      this.#blobs.set(one, document)
    return this.#blobs.get(id) as Document
  }
}

// The one reader of git's objects.

import { isMarkdown } from '../../board/names.js'
import { Document } from '../../card/document.js'
import { MAX_FILE_BYTES } from '../../card/limits.js'
import { TaskLintError } from '../../errors.js'
import { type Snapshot, snapshotOf } from '../../snapshot/snapshot.js'
import { unique } from '../../text/collect.js'
import { folderOf, join } from '../../text/paths.js'
import { parseBatch, parseHeader } from './cat-file.js'
import { fetchMissingBlobs } from './partial-clone.js'
import { type GitPlace, gitBytes, gitText } from './run.js'

export interface GitEntry {
  readonly mode: string
  readonly id: string
}

/** The files below one folder of the index or a commit, each by its path from that folder. */
export type GitTree = ReadonlyMap<string, GitEntry>

/** Documents by object id. Readers that share them read and parse a blob once. */
export type Blobs = Map<string, Document>

/** After this many files of one folder, the rest of it is read with one call. */
const SINGLE_READS = 3
/** After this many calls, the rest of the whole tree is. */
const MAX_READS = 12
const USUAL_BLOB_BYTES = 16 * 1024
/** With this git streams a large blob, so it can be stopped before all is unpacked. */
const CAT_FILE = ['-c', 'core.bigFileThreshold=1m', 'cat-file']

/** The id of a regular file: not of a symbolic link or a submodule. */
export function blobOf(entry: GitEntry | undefined): string | undefined {
  return entry?.mode.startsWith('100') ? entry.id : undefined
}

/** Adds those to `blobs` that it lacks, with one call. A missing one is an error. */
export function readBlobs(place: GitPlace, ids: readonly string[], blobs: Blobs = new Map()): Blobs {
  const wanted = unique(ids).filter((id) => !blobs.has(id))
  fetchMissingBlobs(place, wanted)
  readFiles(place, wanted).forEach((document, at) => {
    const id = wanted[at] as string
    if (!document) throw new TaskLintError('git', `git: object ${id} is missing from the repository`)
    blobs.set(id, document)
  })
  return blobs
}

/**
 * For each name, such as `<commit>:<path>`, its file if there is one. As on disk, no more is read of a file than shows
 * that it is too large.
 */
export function readFiles(place: GitPlace, names: readonly string[]): (Document | undefined)[] {
  const asked = names.filter((name) => !name.includes('\n'))
  if (asked.length === 0) return names.map(() => undefined)
  const enough = MAX_FILE_BYTES + asked.length * USUAL_BLOB_BYTES
  const output = catFile(place, '--batch', asked, enough)
  const found = output.length > enough ? readBySize(place, asked) : parseBatch(output, asked.length)
  let next = 0
  return names.map((name) => {
    const bytes = name.includes('\n') ? undefined : found[next++]
    return bytes && Document.fromBytes(bytes.subarray(0, MAX_FILE_BYTES + 1))
  })
}

/** Asking for sizes first costs a process, so it is done only when something huge has turned up. */
function readBySize(place: GitPlace, names: readonly string[]): (Buffer | undefined)[] {
  const headers = catFile(place, '--batch-check', names).toString().split('\n', names.length).map(parseHeader)
  const small = headers.flatMap((header) => (header?.isBlob && header.size <= MAX_FILE_BYTES ? header.id : []))
  const contents = parseBatch(catFile(place, '--batch', small), small.length)
  let next = 0
  return headers.map((header) => {
    if (!header?.isBlob) return undefined
    if (header.size <= MAX_FILE_BYTES) return contents[next++]
    return gitBytes(place, [...CAT_FILE, 'blob', header.id], undefined, { enough: MAX_FILE_BYTES })
  })
}

function catFile(place: GitPlace, mode: string, names: readonly string[], enough = Infinity): Buffer {
  return gitBytes(place, [...CAT_FILE, mode, '--buffer'], names.map((name) => `${name}\n`).join(''), { enough })
}

/** The files below one folder of a commit. The folder is from the top. */
export function listTree(place: GitPlace, commit: string, folder: string): GitTree {
  const pathspecs = folder ? ['--', `:(literal)${folder}`] : []
  const listing = gitText(place, ['ls-tree', '-r', '-z', '--full-tree', commit, ...pathspecs])
  const prefix = join(folder, '')
  const tree = new Map<string, GitEntry>()
  for (const [, mode = '', id = '', path = ''] of listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]*)\0/g))
    if (path.startsWith(prefix)) tree.set(path.slice(prefix.length), { mode, id })
  return tree
}

/** Its files are read when they are asked for, unless `blobs` has them. */
export function treeSnapshot(place: GitPlace, tree: GitTree, blobs: Blobs = new Map()): Snapshot {
  const reads: string[] = []
  const load = (path: string): void => {
    const folder = folderOf(path)
    const isSingle = reads.filter((one) => one === folder).length < SINGLE_READS
    const isAll = reads.push(folder) > MAX_READS
    const beside = isSingle && !isAll ? [] : [...tree.keys()].filter((one) => isAll || folderOf(one) === folder)
    const ids = [path, ...beside.filter(isMarkdown)].flatMap((one) => blobOf(tree.get(one)) ?? [])
    readBlobs(place, ids, blobs)
  }
  return snapshotOf(
    Array.from(tree, ([path, entry]) => [path, blobOf(entry) ? 'file' : 'other']),
    (path) => {
      const id = blobOf(tree.get(path))
      if (id && !blobs.has(id)) load(path)
      return id ? blobs.get(id) : undefined
    },
  )
}

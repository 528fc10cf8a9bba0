// git for the operations. They are synchronous, as the library's functions are, and simple-git cannot be.

import { isMarkdown } from '../../board/names.js'
import { Document } from '../../card/document.js'
import { MAX_FILE_BYTES } from '../../card/limits.js'
import { TaskLintError } from '../../errors.js'
import { type Snapshot, snapshotOf } from '../../snapshot/snapshot.js'
import { unique } from '../../text/collect.js'
import { folderOf } from '../../text/paths.js'
import { codeOf } from '../system-errors.js'
import { parseBatch, parseHeader } from './cat-file.js'
import { type GitTree, listTreeArguments, parseTree } from './repository.js'

/** After this many files of one folder, the rest of it is read with one call. */
const SINGLE_READS = 3
/** Stands for a blob over the size limit, which is never unpacked. */
const TOO_LARGE = (): Document => Document.fromBytes(Buffer.alloc(MAX_FILE_BYTES + 1, ' '))

/** What git prints on stdout. `top` is the top of a checkout, never a folder that a commit could have laid out. */
export function gitBytes(top: string, args: readonly string[], input?: string | Buffer, exitCodes = [0]): Buffer {
  const { spawnSync } = process.getBuiltinModule('node:child_process')
  // A hook's variables name its own checkout, and the others would change how our pathspecs are read.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^GIT_(?:DIR|WORK_TREE|INDEX_FILE|PREFIX|\w+_PATHSPECS)$/.test(name),
  )
  // Into a pipe git would otherwise write each commit of a log by itself.
  const env = { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: '0', GIT_FLUSH: '0' }
  const { status, stdout, stderr, error } = spawnSync('git', args, { cwd: top, env, input, maxBuffer: Infinity })
  if (status !== null && exitCodes.includes(status)) return stdout
  if (codeOf(error) === 'ENOENT') throw new TaskLintError('git', 'git is not on PATH')
  const lines = String(stderr).trim().split('\n')
  const cause = lines.find((line) => /^(?:fatal|error):/.test(line)) ?? (lines[0] || `${args[0]} failed`)
  throw new TaskLintError('git', `git: ${cause.replace(/^fatal: /, '')}`)
}

export function gitText(top: string, args: readonly string[], input?: string | Buffer): string {
  return gitBytes(top, args, input).toString()
}

/** For a question that git answers with its exit code: what it prints without the last line break, or nothing. */
export function askGit(top: string, args: readonly string[], input?: string | Buffer): string | undefined {
  try {
    return gitText(top, args, input).replace(/\n$/, '')
  } catch {
    return undefined
  }
}

export function readBlobs(top: string, ids: readonly string[]): Map<string, Document> {
  if (ids.length === 0) return new Map()
  const catFile = (mode: string, some: readonly string[]): Buffer =>
    gitBytes(top, ['cat-file', mode, '--buffer'], some.map((id) => `${id}\n`).join(''))
  const headers = catFile('--batch-check', unique(ids)).toString().trimEnd().split('\n').map(parseHeader)
  const small = headers.flatMap(({ id, size }) => (size <= MAX_FILE_BYTES ? id : []))
  const blobs = parseBatch(catFile('--batch', small))
  return new Map(
    headers.map(({ id }) => {
      const bytes = blobs.get(id)
      return [id, bytes ? Document.fromBytes(bytes) : TOO_LARGE()]
    }),
  )
}

/** The files below one folder of a commit. The folder is from the top. */
export function listTree(top: string, commit: string, folder: string): GitTree {
  return parseTree(folder, gitText(top, listTreeArguments(commit, folder)))
}

/** Its files are read when they are asked for. Snapshots that share `blobs` read each one once. */
export function treeSnapshot(top: string, tree: GitTree, blobs = new Map<string, Document>()): Snapshot {
  const reads = new Map<string, number>()
  const isFile = (path: string): boolean => tree.get(path)?.mode.startsWith('100') ?? false
  const load = (path: string): void => {
    const folder = folderOf(path)
    const count = reads.get(folder) ?? 0
    reads.set(folder, count + 1)
    const beside = count < SINGLE_READS ? [] : [...tree.keys()].filter((one) => folderOf(one) === folder)
    const ids = [path, ...beside.filter(isMarkdown).filter(isFile)].flatMap((one) => tree.get(one)?.id ?? [])
    const missing = ids.filter((id) => !blobs.has(id))
    for (const [id, document] of readBlobs(top, missing)) blobs.set(id, document)
  }
  return snapshotOf(
    Array.from(tree.keys(), (path) => [path, isFile(path) ? 'file' : 'other']),
    (path) => {
      const id = isFile(path) ? tree.get(path)?.id : undefined
      if (id && !blobs.has(id)) load(path)
      return id ? blobs.get(id) : undefined
    },
  )
}

// A change, judged against its parents.

import { join, resolve } from 'node:path'
import { Board } from '../../board/board.js'
import { linksOf } from '../../board/links.js'
import { isMarkdown } from '../../board/names.js'
import { ARCHIVE, COLLECTIONS, LINK_KEYS } from '../../card/format.js'
import { CONFIG_FILE, ConfigError, DEFAULT_CONFIG } from '../../config/config.js'
import { compare, type Standings } from '../../engine/compare.js'
import type { Issue } from '../../engine/issue.js'
import type { Linter, Report } from '../../engine/run.js'
import { kindOf, type Snapshot } from '../../snapshot/snapshot.js'
import { join as joinPath } from '../../text/paths.js'
import { findRoot, pathInside, realPath, rootAt } from '../root.js'
import { isSameTree, Repository, type Tree } from './repository.js'

export interface Judgement {
  readonly head: Report
  readonly standings: Standings
}

export interface StagedBoard {
  readonly repository: Repository
  readonly root: string
  readonly index: Tree
  readonly parents: readonly Tree[]
  readonly touched: boolean
}

/** The board of the commit being made. None if neither it nor a parent has one. */
export async function findStagedBoard(
  named: string | undefined,
  start = process.cwd(),
): Promise<StagedBoard | undefined> {
  const from = realPath(named ?? start)
  const repository = await Repository.open(from)
  const treesOf = (folder: string): Promise<[Tree, ...Tree[]]> =>
    Promise.all([
      repository.indexTree(folder),
      ...repository.parentsOfNextCommit().map((id) => repository.commitTree(id, folder)),
    ])
  const search = named === undefined ? findRoot : rootAt

  let root = search(from)
  if (!root || pathInside(repository.top, realPath(root)) === undefined) {
    // It is not in the working tree: deleted, or outside a sparse checkout.
    const snapshots = (await treesOf(named === undefined ? '' : repository.pathOf(from))).map((tree) =>
      repository.snapshot(tree),
    )
    root = search(from, (folder) => {
      const path = pathInside(named === undefined ? repository.top : from, resolve(folder))
      return path !== undefined && snapshots.some((snapshot) => kindOf(snapshot, path) === 'folder')
    })
  }
  if (!root) return undefined

  const folder = repository.pathOf(root)
  const [index, ...parents] = await treesOf(folder)
  const touched = !isSameTree(index, parents[0] ?? new Map())
  return { repository, root: join(repository.top, folder), index, parents, touched }
}

/**
 * Lints a board from git or the disk, and compares it with its parents'. With no parent, every issue is new.
 * Comparing costs a lint for each parent, so there are no standings unless some issue's standing `matters`.
 */
export async function judge(
  repository: Repository,
  lint: Linter,
  changed: Snapshot,
  parents: readonly Tree[],
  matters: (issue: Issue) => boolean,
): Promise<Judgement> {
  await prefetch(repository, changed)
  const head = await repository.blobs.settle(() => {
    const report = lint(changed)
    // Reports name options, and these may name archived cards that no rule had to read.
    if (kindOf(changed, ARCHIVE)) for (const issue of report.issues) issue.options()
    return report
  })
  if (!head.issues.some(matters)) return { head, standings: new Map() }
  const bases: Report[] = []
  for (const tree of parents) bases.push(await lintBase(repository, lint, tree, head))
  return { head, standings: compare(head, bases) }
}

export async function lintBase(repository: Repository, lint: Linter, tree: Tree, head: Report): Promise<Report> {
  const snapshot = repository.snapshot(tree)
  await prefetch(repository, snapshot)
  return repository.blobs.settle(() => {
    try {
      return lint(snapshot)
    } catch (error) {
      // A base's configuration may be the very thing that the change mends.
      if (error instanceof ConfigError) return lint(snapshot, head.board.config)
      throw error
    }
  })
}

/** Fetches what a lint will read, so that it need not run again for each round of blobs that it finds missing. */
async function prefetch({ blobs }: Repository, snapshot: Snapshot): Promise<void> {
  snapshot.read(CONFIG_FILE)
  for (const folder of ['', ...COLLECTIONS]) {
    for (const [name, kind] of snapshot.list(folder))
      if (kind === 'file' && isMarkdown(name)) snapshot.read(joinPath(folder, name))
  }
  await blobs.fetch()
  if (!kindOf(snapshot, ARCHIVE)) return
  const board = new Board(snapshot, DEFAULT_CONFIG, '')
  for (const card of board.cards)
    for (const key of LINK_KEYS) for (const { text } of linksOf(board, card, key)) board.cardsWith(text)
  await blobs.fetch()
}

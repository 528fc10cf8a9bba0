// A change, compared with its parents.

import { join, resolve } from 'node:path'
import { archiveOf } from '../../board/board.js'
import { isMarkdown } from '../../board/names.js'
import type { Document } from '../../card/document.js'
import { ARCHIVE, COLLECTIONS, LINK_KEYS } from '../../card/format.js'
import { CONFIG_FILES } from '../../config/config.js'
import { type Baseline, cardsToCompare, compare } from '../../engine/compare.js'
import type { Issue } from '../../engine/issue.js'
import type { Linter, Report, Selection } from '../../engine/run.js'
import { isTaskLintError } from '../../errors.js'
import { kindOf, type Snapshot } from '../../snapshot/snapshot.js'
import { join as joinPath } from '../../text/paths.js'
import { pathInside, realPath } from '../paths.js'
import { findRoot, rootAt } from '../root.js'
import { type GitTree, Repository } from './repository.js'

export interface Comparison {
  readonly head: Report
  readonly baseline: Baseline
}

export interface Parents {
  /** The task root, from the repository's top. */
  readonly root: string
  readonly commits: readonly string[]
}

export interface StagedBoard {
  readonly repository: Repository
  readonly root: string
  readonly index: GitTree
  readonly touched: boolean
}

/** The board of the commit being made. None if neither it nor a parent has one. */
export async function findStagedBoard(
  named: string | undefined,
  start = process.cwd(),
): Promise<StagedBoard | undefined> {
  const from = realPath(named ?? start)
  const repository = await Repository.open(from)
  const search = named === undefined ? findRoot : rootAt

  let root = search(from)
  if (!root || pathInside(repository.top, realPath(root)) === undefined) {
    // It is not in the working tree: deleted, or outside a sparse checkout.
    const within = named === undefined ? '' : repository.pathOf(from)
    const parents = repository.parentsOfNextCommit().map((id) => repository.commitTree(id, within))
    const snapshots = (await Promise.all([repository.indexTree(within), ...parents])).map((tree) =>
      repository.snapshot(tree),
    )
    root = search(from, (folder) => {
      const path = pathInside(named === undefined ? repository.top : from, resolve(folder))
      return path !== undefined && snapshots.some((snapshot) => kindOf(snapshot, path) === 'folder')
    })
  }
  if (!root) return undefined

  const folder = repository.pathOf(root)
  const [index, touched] = await Promise.all([repository.indexTree(folder), repository.isTouched(folder)])
  return { repository, root: join(repository.top, folder), index, touched }
}

/**
 * Lints a board from git or the disk, and compares it with its parents'. With no parent, every issue is new.
 * Only the issues whose standing `matters` get one, and only their cards are linted in the parents.
 */
export async function lintAgainstParents(
  repository: Repository,
  lint: Linter,
  changed: Snapshot,
  { root, commits }: Parents,
  matters: (issue: Issue) => boolean,
): Promise<Comparison> {
  await prefetch(repository, changed)
  const head = await repository.blobs.settle(() => {
    const report = lint(changed)
    // Reports name options, and these may name archived cards that no rule had to read.
    if (kindOf(changed, ARCHIVE)) for (const issue of report.issues) issue.options()
    return report
  })
  const issues = head.issues.filter(matters)
  if (issues.length === 0) return { head, baseline: new Map() }
  const only = cardsToCompare(head, issues)
  const bases: Report[] = []
  for (const commit of commits)
    bases.push(await lintBase(repository, lint, await repository.commitTree(commit, root), head, only))
  return { head, baseline: new Map([...compare(head, bases)].filter(([issue]) => matters(issue))) }
}

export async function lintBase(
  repository: Repository,
  lint: Linter,
  tree: GitTree,
  head: Report,
  only?: Selection,
): Promise<Report> {
  const snapshot = repository.snapshot(tree)
  await prefetch(repository, snapshot)
  return repository.blobs.settle(() => {
    try {
      return lint(snapshot, undefined, only)
    } catch (error) {
      // A base's configuration may be the very thing that the change mends.
      if (isTaskLintError(error, 'invalid-config')) return lint(snapshot, head.board.config, only)
      throw error
    }
  })
}

/** Fetches what a lint will read, so that it need not run again for each round of blobs that it finds missing. */
async function prefetch({ blobs }: Repository, snapshot: Snapshot): Promise<void> {
  const paths = ['', ...COLLECTIONS].flatMap((folder) =>
    [...snapshot.list(folder).keys()].filter(isMarkdown).map((name) => joinPath(folder, name)),
  )
  const readFile = (path: string): Document | undefined =>
    kindOf(snapshot, path) === 'file' ? snapshot.read(path) : undefined
  for (const path of [...CONFIG_FILES, ...paths]) readFile(path)
  await blobs.fetch()
  if (!kindOf(snapshot, ARCHIVE)) return
  for (const path of paths) {
    const stems = LINK_KEYS.flatMap((key) => readFile(path)?.frontmatter?.plainValues(key) ?? [])
    for (const stem of stems) for (const collection of COLLECTIONS) readFile(`${archiveOf(collection)}/${stem}.md`)
  }
  await blobs.fetch()
}

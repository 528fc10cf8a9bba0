// The safe fixes of a board that lie within a pull request's diff.

import type { Document } from '../card/document.js'
import type { Report } from '../engine/check-board.js'
import { type Issue, isSafe } from '../engine/issue.js'
import { isTaskLintError } from '../errors.js'
import { type Applied, planSafeFixes } from '../fix-plan/fix-plan.js'
import { History } from '../io/git/history.js'
import type { Repository } from '../io/git/repository.js'
import { type Replacement, replacementIn, type Suggestion, suggestionOf } from '../report/github/suggestions.js'
import { withFiles } from '../snapshot/snapshot.js'
import { groupBy, unique } from '../text/collect.js'
import { join } from '../text/paths.js'
import type { Workspace } from './workspace.js'

export interface PullRequestDiff {
  readonly head: string
  /** By each file's path from the top of the repository. */
  readonly patches: ReadonlyMap<string, string>
}

export interface CheckedOutBoard {
  readonly repository: Repository
  /** The task root, from the top. */
  readonly root: string
  readonly linter: Workspace['linter']
  readonly report: Report
}

/** Some issues of one file, fixed together. */
interface Candidate extends Replacement {
  readonly target: string
  readonly fixes: readonly Applied[]
}

export async function suggestFixes(board: CheckedOutBoard, { head, patches }: PullRequestDiff): Promise<Suggestion[]> {
  const { root, linter, report } = board
  const patchOf = (target: string): string | undefined => patches.get(join(root, target))
  const issues = report.issues.filter((issue) => isSafe(issue) && patchOf(issue.target))
  if (issues.length === 0) return []
  // The checkout is a test merge, and a suggestion is applied to the head commit, whose lines may differ.
  const files = await filesAt(board, head, unique(issues.map(({ target }) => target)))
  const atHead = linter(withFiles(report.board.snapshot, files), report.board.config)

  /** A safe fix stays in its file, so one plan tries a set of each file. */
  const tryOut = (sets: readonly (readonly Issue[])[]): Candidate[] => {
    const byFile = [...groupBy(sets, ([issue]) => issue?.target).values()]
    const candidates: Candidate[] = []
    for (let turn = 0; byFile.some((ofFile) => ofFile[turn]); turn++) {
      const ids = new Set(byFile.flatMap((ofFile) => ofFile[turn] ?? []).map(({ id }) => id))
      const { applied, after } = planSafeFixes(linter, atHead, ({ id }) => ids.has(id))
      for (const [target, fixes] of groupBy(applied, ({ issue }) => issue.target)) {
        const [old, fixed] = [atHead, after].map(({ board }) => board.snapshot.read(target))
        const replacement = old && fixed && replacementIn(patchOf(target) ?? '', old, fixed)
        if (replacement) candidates.push({ ...replacement, target, fixes })
      }
    }
    return candidates
  }
  // Applying one suggestion outdates another on the same line, so those become one.
  const sets = overlapping(tryOut(issues.map((issue) => [issue]))).map((group) =>
    group.flatMap(({ fixes }) => fixes.map(({ issue }) => issue)),
  )
  return overlapping(tryOut(sets)).flatMap(
    ([one]) => (one && suggestionOf(join(root, one.target), one, one.fixes)) ?? [],
  )
}

/** None where the commit cannot be fetched. The checkout's files then serve, as far as the diff shows the same lines. */
async function filesAt(
  { repository, root }: CheckedOutBoard,
  commit: string,
  paths: readonly string[],
): Promise<Map<string, Document>> {
  try {
    const tree = repository.commitTree(await new History(repository).fetched(commit), root)
    repository.preload(paths.map((path) => tree.get(path)))
    const snapshot = repository.snapshot(tree, root)
    const files = paths.map((path) => [path, snapshot.read(path)] as const)
    return new Map(files.flatMap(([path, document]) => (document ? [[path, document]] : [])))
  } catch (error) {
    if (isTaskLintError(error)) return new Map()
    throw error
  }
}

/** Runs of candidates that share lines, in the order of each file's lines. */
function overlapping(candidates: readonly Candidate[]): Candidate[][] {
  return [...groupBy(candidates, ({ target }) => target).values()].flatMap((ofFile) => {
    const groups: Candidate[][] = []
    for (const candidate of ofFile.toSorted((a, b) => a.first - b.first)) {
      const group = groups.at(-1)
      if (group?.some(({ last }) => last >= candidate.first)) group.push(candidate)
      else groups.push([candidate])
    }
    return groups
  })
}

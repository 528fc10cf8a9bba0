// From git's commits to the versions of a board that a merge joins.

import type { Side } from '../card/conflicts.js'
import { BoardFiles } from '../io/git/board-files.js'
import { CardHistory } from '../io/git/card-history.js'
import { checkoutAt } from '../io/git/checkout.js'
import { commitsOf, type MergeCommits, mergeBases, mergeInProgress, mergesSince } from '../io/git/merging.js'
import { pathInside } from '../io/paths.js'
import { type MergedBoard, mergeBoards } from '../merge/board.js'
import type { Files } from '../merge/files.js'
import type { Merge } from '../merge/misplaced.js'
import type { SharedVersions } from '../merge/place-cards.js'

/** The merge in progress, and those that were committed after `since`. With neither, git is not started. */
export function mergesToCheck(root: string, since: string | undefined): Merge[] {
  const checkout = checkoutAt(root)
  if (!checkout) return []
  const { top } = checkout
  const folder = pathInside(top, root) ?? ''
  const mergeOf = ({ bases, ours, theirs }: MergeCommits, commit?: string): Merge[] => {
    const files = new BoardFiles(top, folder)
    // A shallow clone may lack the base.
    if (bases.length === 0) return []
    const result = commit === undefined ? undefined : files.at(commit)
    const sharedVersions = sharedIn(files, ours, theirs)
    return [{ ours: files.at(ours), theirs: files.at(theirs), base: baseOf(files, bases), result, sharedVersions }]
  }
  const merging = mergeInProgress(checkout)
  const committed = since === undefined ? [] : mergesSince(top, since, folder)
  return [
    ...(merging?.commits.flatMap((commit) => mergeOf(commitsOf(top, merging.kind, commit))) ?? []),
    ...committed.flatMap(({ commit, parents: [ours, theirs = ''] }) =>
      mergeOf(commitsOf(top, 'merge', theirs, ours), commit),
    ),
  ]
}

export function mergeCommits(files: BoardFiles, { bases, ours, theirs }: MergeCommits, keeper: Side): MergedBoard {
  files.followMove([ours, theirs ?? ours, ...bases])
  const isPick = theirs === undefined || String(bases) !== String(mergeBases(files.top, ours, theirs))
  return mergeWith(files, baseOf(files, bases), [ours, files.at(ours)], theirs, keeper, isPick)
}

/** Several merge bases are merged into one, as git does it. */
function baseOf(files: BoardFiles, [first, ...others]: readonly string[]): Files {
  if (first === undefined) return new Map()
  return others.reduce<Files>(
    (merged, other) =>
      mergeWith(files, baseOf(files, mergeBases(files.top, first, other)), [first, merged], other, 'ours').files,
    files.at(first),
  )
}

function mergeWith(
  files: BoardFiles,
  base: Files,
  [commit, ours]: [string, Files],
  theirs: string | undefined,
  keeper: Side,
  isPick = false,
): MergedBoard {
  const sharedVersions = sharedIn(files, commit, theirs)
  return mergeBoards({ base, ours, theirs: files.at(theirs) }, { keeper, sharedVersions, isPick })
}

function sharedIn(files: BoardFiles, ours: string, theirs: string | undefined): SharedVersions {
  const history = new CardHistory(files.top, files.folder)
  return (stems) =>
    new Map(
      Array.from(theirs ? history.sharedVersions(ours, theirs, stems) : [], ([stem, id]) => [stem, files.file(id)]),
    )
}

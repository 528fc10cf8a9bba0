// An undo must not break the board, yet it brings back what its run fixed. So a run records those issues, and an undo
// is refused for any other live issue that it would add.

import { stemOf } from '../board/names.js'
import type { Report } from '../engine/check-board.js'
import { compare } from '../engine/compare.js'
import { type Issue, isLive } from '../engine/issue.js'
import { isTaskLintError } from '../errors.js'
import type { RunRecord } from '../io/write/record.js'
import type { Breakage } from '../io/write/undo.js'
import { Draft } from '../snapshot/draft.js'
import { invert, pathsOf, type Step } from '../snapshot/edits.js'
import type { Snapshot } from '../snapshot/snapshot.js'
import { nameOf } from '../text/paths.js'
import type { Workspace } from './workspace.js'

export interface PlannedWrite {
  readonly steps: readonly Step[]
  /** Where the planner has linted the board, that spares work. */
  readonly before?: Report
  readonly after?: Report
}

/** The ids of the board's live issues that a plan does away with. Without `after`, of all of them. */
export function issuesFixedBy(workspace: Workspace, { steps, before, after }: PlannedWrite): string[] | undefined {
  const rewound = ({ board }: Report): Report => {
    const draft = new Draft(board.snapshot)
    for (const step of steps.toReversed()) draft.take(invert(step))
    return workspace.linter(draft, board.config)
  }
  const report = before ?? (after ? rewound(after) : lintIfConfigured(workspace, workspace.snapshot()))
  const remaining = new Set(after?.issues.filter(isLive).map(({ id }) => id))
  return report?.issues.flatMap((issue) => (isLive(issue) && !remaining.has(issue.id) ? issue.id : []))
}

export function breakagesOfUndo(workspace: Workspace, undone: Snapshot, { fixed, steps }: RunRecord): Breakage[] {
  // A record that does not say is taken to have fixed the files that it changed, and no others.
  const [ids, paths] = [new Set(fixed), new Set(fixed ? [] : steps.flatMap(pathsOf))]
  const isBack = ({ id, target }: Issue): boolean => ids.has(id) || paths.has(target)
  const after = lintIfConfigured(workspace, undone)
  const suspects = after?.issues.filter((issue) => isLive(issue) && !isBack(issue)) ?? []
  if (!after || suspects.length === 0) return []
  const baseline = compare(after, [workspace.linter(workspace.snapshot(), after.board.config)])
  return suspects.filter((issue) => baseline.get(issue)?.new).map(breakageOf)
}

/** A faulty configuration stops every rule, and must not stop an undo too. */
function lintIfConfigured(workspace: Workspace, snapshot: Snapshot): Report | undefined {
  try {
    return workspace.linter(snapshot)
  } catch (error) {
    if (isTaskLintError(error, 'invalid-config')) return undefined
    throw error
  }
}

function breakageOf({ code, target, subject = '', links = [], description }: Issue): Breakage {
  return {
    code,
    cause: `${target}: ${description.replace(/\.$/, '')}`,
    stems: [target, subject, ...links.flat()].map((path) => stemOf(nameOf(path))),
  }
}

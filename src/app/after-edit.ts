// What one edit by another program has done to the board.

import { isMarkdown, stemOf } from '../board/names.js'
import { CONFIG_FILES } from '../config/config.js'
import { type Issue, isLive } from '../engine/issue.js'
import { checkoutOf, pathInside, realPath } from '../io/paths.js'
import { isAbout } from '../tasks/details.js'
import { nameOf } from '../text/paths.js'
import { lintUncommitted } from './lint-change.js'
import { lintBoard, openWorkspace } from './workspace.js'

export interface EditResult {
  readonly root: string
  /** The live issues that the file has or causes, less those that the last commit had. */
  readonly issues: readonly Issue[]
  readonly lostSince?: ReadonlyMap<string, string>
}

/** Nearly every edit is of some other file, and then nothing is read. */
export async function lintEdit(named: string, file: string): Promise<EditResult | undefined> {
  const edited = realPath(file)
  if (
    pathInside(realPath(named), edited) === undefined ||
    !(isMarkdown(edited) || CONFIG_FILES.some((name) => edited.endsWith(name)))
  )
    return undefined
  const workspace = openWorkspace({ root: named })
  const { root } = workspace
  const path = pathInside(root, edited)
  if (path === undefined) return undefined
  const isCaused = (issue: Issue): boolean =>
    isLive(issue) && (isAbout(issue, path) || issue.subject === stemOf(nameOf(path)))
  const { board, issues } = lintBoard(workspace)
  const caused = issues.filter(isCaused)
  const isHealthyCard = caused.length === 0 && board.cards.some((card) => card.path === path)
  if (isHealthyCard || !checkoutOf(root)) return { root, issues: caused }
  // Only the last commit can tell an old issue, or that this file was a card.
  const { head, baseline, lostSince } = await lintUncommitted(workspace)
  return { root, issues: head.issues.filter((issue) => isCaused(issue) && baseline.get(issue)?.blocking), lostSince }
}

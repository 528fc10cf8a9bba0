// What one edit by another program has done to the board.

import { isMarkdown, stemOf } from '../board/names.js'
import { CONFIG_FILES } from '../config/config.js'
import { type Issue, isLive } from '../engine/issue.js'
import { checkoutOf, pathInside, realPath } from '../io/paths.js'
import { isAbout } from '../tasks/read/details.js'
import { nameOf } from '../text/paths.js'
import { lintUncommitted, lintWithFiles } from './lint-change.js'
import { openWorkspace } from './workspace.js'

export interface EditResult {
  readonly root: string
  /** The live issues that the files have or cause, less those that the last commit had. */
  readonly issues: readonly Issue[]
  readonly lostSince?: ReadonlyMap<string, string>
}

/** Nearly every edit is of some other file, and then nothing is read. A file may have been deleted or moved. */
export function lintEdit(named: string, files: readonly string[]): EditResult | undefined {
  const isLinted = (file: string): boolean =>
    pathInside(realPath(named), file) !== undefined &&
    (isMarkdown(file) || CONFIG_FILES.some((name) => file.endsWith(name)))
  const edited = files.map((file) => realPath(file)).filter(isLinted)
  if (edited.length === 0) return undefined
  const workspace = openWorkspace({ root: named })
  const { root } = workspace
  const paths = edited.flatMap((file) => pathInside(root, file) ?? [])
  if (paths.length === 0) return undefined
  const isCaused = (issue: Issue): boolean =>
    isLive(issue) && paths.some((path) => isAbout(issue, path) || issue.subject === stemOf(nameOf(path)))
  const { board, issues } = lintWithFiles(workspace, paths)
  const caused = issues.filter(isCaused)
  const isHealthy = caused.length === 0 && paths.every((path) => board.cards.some((card) => card.path === path))
  if (isHealthy || !checkoutOf(root)) return { root, issues: caused }
  // Only the last commit can tell an old issue, or that a file was a card somewhere else.
  const { head, baseline, lostSince } = lintUncommitted(workspace, paths)
  return { root, issues: head.issues.filter((issue) => isCaused(issue) && baseline.get(issue)?.blocking), lostSince }
}

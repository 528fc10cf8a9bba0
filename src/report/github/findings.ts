import type { Baseline } from '../../engine/compare.js'
import { bestFix, type Issue, isLive, isSafe } from '../../engine/issue.js'
import { join } from '../../text/paths.js'

/** A board's issues, for the reports that are read on GitHub. */
export interface Findings {
  /** The task root, from the top of the repository. */
  readonly root: string
  readonly issues: readonly Issue[]
  /** None when there is no base. */
  readonly baseline?: Baseline | undefined
  /** The paths of the cards that the change deletes. */
  readonly deleted?: readonly string[] | undefined
  /** For the id of each lost card's issue, the revision to restore it from. */
  readonly lostSince?: ReadonlyMap<string, string> | undefined
}

/** With no base, no issue is known to be new or old: every live one blocks, as in a plain lint. */
export function groupByVerdict({ issues, baseline }: Findings): Record<'blocking' | 'added' | 'rest', Issue[]> {
  const blocks = (issue: Issue): boolean => baseline?.get(issue)?.blocking ?? isLive(issue)
  const isNew = (issue: Issue): boolean => baseline?.get(issue)?.new === true
  return {
    blocking: issues.filter(blocks),
    added: issues.filter((issue) => !blocks(issue) && isNew(issue)),
    rest: issues.filter((issue) => !blocks(issue) && !isNew(issue)),
  }
}

export function pathOf({ root }: Pick<Findings, 'root'>, issue: Issue): string {
  return join(root, issue.target)
}

export function fixSummary(issue: Issue): string {
  return `${isSafe(issue) ? 'Safe fix' : 'Suggested fix'}: ${bestFix(issue).title}`
}

/** Also escapes what `encodeURIComponent` leaves and markdown would read, such as a closing parenthesis. */
export function encodePath(path: string): string {
  return encodeURIComponent(path)
    .replaceAll('%2F', '/')
    .replace(/[!'()*]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`)
}

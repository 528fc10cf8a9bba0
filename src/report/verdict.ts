// The result of comparing a change with its base.

import picocolors from 'picocolors'
import type { Unstaged } from '../contract.js'
import type { Baseline } from '../engine/compare.js'
import { type FailOn, isAtFault } from '../engine/fail-on.js'
import { healthOf, type Issue } from '../engine/issue.js'
import { plural, truncatedList } from '../text/words.js'
import type { Call } from './calls.js'
import { healthLine, issuesText, type ListOptions, nextLine, shownIssues } from './issues.js'
import { healthText, joinLines, type OutputContext, printableText } from './output.js'

export const LOST_CODE = 'card-lost'
export const RESTORE_LOST: Call = { command: 'fix', rule: LOST_CODE, option: 'restore' }

const MAX_DELETED = 10
const MAX_MOVED = 3
const MAX_IN_NOTICE = 3

export interface VerdictOptions extends ListOptions {
  /** Whether a blocking issue stops a commit, which then has to be made again. */
  readonly staged: boolean
  readonly failOn?: FailOn
  /** The paths of the deleted cards. */
  readonly deleted?: readonly string[] | undefined
  readonly leftOut?: LeftOut | undefined
}

export interface LeftOut extends Pick<Unstaged, 'moved'> {
  /** The `git add` that stages it. */
  readonly command: string
  /** Whether the commit names its paths. */
  readonly isPartial: boolean
}

/** What blocks a change, then one line for the rest. */
export function verdictText(
  issues: readonly Issue[],
  baseline: Baseline,
  output: OutputContext,
  listing: VerdictOptions,
): string {
  const blocks = (issue: Issue): boolean => isAtFault(listing.failOn ?? 'live', issue, baseline)
  const blocking = issues.filter(blocks)
  const { leftOut } = listing
  const rest = shownIssues(issues, listing).filter((issue) => !blocks(issue))
  const added = rest.filter((issue) => baseline.get(issue)?.new).length
  const deleted = (listing.deleted ?? []).map((path) => output.path(path))
  return [
    movedText(leftOut, output),
    issuesText(blocking, output, listing),
    joinLines([rest.length > 0 && `not blocking: ${healthText(healthOf(rest))}${added > 0 ? ` (${added} new)` : ''}`]),
    listing.verbose ? issuesText(rest, output, listing) : '',
    printableText([
      deleted.length > 0 && `deleted: ${truncatedList(deleted, listing.verbose ? deleted.length : MAX_DELETED)}`,
    ]),
    // `health: clean` would read as a pass.
    issues.length === 0 && leftOut?.moved.length ? '' : healthLine(issues, output),
    nextSteps(blocking.length > 0 ? blocking : issues, output, listing),
    joinLines([listing.staged && howToRetry(leftOut)]),
  ].join('')
}

/** The first few blocking issues and the command to run, for an agent that has not seen the hook's output. */
export function noticeText(blocking: readonly Issue[], output: OutputContext, leftOut?: LeftOut): string {
  const plain = { ...output, colors: picocolors.createColors(false), command: (call: Call) => output.command(call) }
  const left = blocking.length - MAX_IN_NOTICE
  return [
    joinLines([blocking.length > 0 && `${plural(blocking.length, 'blocking issue')}.`]),
    movedText(leftOut, plain),
    issuesText(blocking.slice(0, MAX_IN_NOTICE), plain, {}),
    joinLines([left > 0 && `and ${left} more`]),
    nextSteps(blocking, plain, { leftOut }),
  ].join('')
}

/** To spread into a document, which has the property only where there are any. */
export function deletedJson(deleted: readonly string[] = []): { deleted?: string[] } {
  return deleted.length > 0 ? { deleted: [...deleted] } : {}
}

export function unstagedJson(unstaged: Unstaged | undefined): { unstaged?: Unstaged } {
  return unstaged ? { unstaged } : {}
}

/** `fix` finds a lost card only if it is told the base. `lostSince` has that for each issue's id. */
export function withSince(call: Call, lostSince: ReadonlyMap<string, string>): Call {
  const [first] = lostSince.values()
  const since = call.rule === LOST_CODE ? first : lostSince.get(String(call.id))
  return since === undefined ? call : { ...call, since }
}

function howToRetry(leftOut: LeftOut | undefined): string {
  if (!leftOut) return 'Then stage the fix and commit again: only what is staged is checked.'
  return `Run that to stage the fix, and commit again${leftOut.isPartial ? ', naming those paths too' : ''}.`
}

function movedText(leftOut: LeftOut | undefined, output: OutputContext): string {
  const moved = leftOut?.moved ?? []
  const left = moved.length - MAX_MOVED
  return printableText([
    ...moved
      .slice(0, MAX_MOVED)
      .map(({ from, to }) => `${output.path(to)} is not staged, so this commit would only delete ${output.path(from)}`),
    left > 0 && `and ${plural(left, 'more moved file')}`,
  ])
}

/** Restoring loses nothing, so it is no guess. It comes first, as the lost cards may be what breaks the links. */
function nextSteps(
  issues: readonly Issue[],
  output: OutputContext,
  listing: ListOptions & Pick<VerdictOptions, 'leftOut'>,
): string {
  if (listing.leftOut) return `next: ${output.colors.cyan(listing.leftOut.command)}\n`
  if (!issues.some((issue) => issue.code === LOST_CODE)) return nextLine(issues, output, listing)
  return `next: ${output.colors.cyan(output.command(RESTORE_LOST))}\n`
}

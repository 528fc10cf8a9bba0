// What `merge` did, and what is left to do.

import type { Report } from '../engine/check-board.js'
import { healthOf, type Issue } from '../engine/issue.js'
import type { AbortJson, MergeJson, MergeKind } from '../merge/contract.js'
import { changesOf, diffOf } from '../snapshot/diff.js'
import type { Step } from '../snapshot/edits.js'
import { plural, truncatedList } from '../text/words.js'
import { diffText, runSummary } from './fixes.js'
import { healthLine, issuesText } from './issues.js'
import { issueJson } from './json.js'
import { type OutputContext, printableText } from './output.js'

const MAX_NAMED = 10
const SHORT_ID = 12

const LAST_STEP: Readonly<Record<MergeKind, string>> = {
  merge: 'git commit --no-edit',
  squash: 'git commit',
  rebase: 'git rebase --continue',
  'cherry-pick': 'git cherry-pick --continue',
  revert: 'git revert --continue',
  apply: 'if these changes came from a stash, "git stash drop" removes it',
}

export type AbortOutcome = AbortJson

export interface MergeOutcome
  extends Pick<MergeJson, 'kind' | 'branch' | 'unmerged' | 'renamed' | 'staged' | 'dryRun'> {
  readonly steps: readonly Step[]
  readonly run: number | undefined
  /** The board afterwards, and those of its issues that hold up the commit. */
  readonly report: Report
  readonly issues: readonly Issue[]
}

export function isFinished({ issues, unmerged }: MergeOutcome): boolean {
  return issues.length + unmerged.length === 0
}

export function mergeText(outcome: MergeOutcome, output: OutputContext): string {
  const { kind, branch, steps, dryRun, report, issues, unmerged, renamed } = outcome
  if (branch?.how === 'up-to-date') return printableText([`${branch.name} is already merged; nothing was changed`])
  const again = output.command({ command: 'merge', branch: branch?.name })
  const { length: committed = 0 } = branch?.committed ?? {}
  const summary = printableText([
    committed > 0 &&
      `${dryRun ? 'would commit' : 'committed'} the board's changes first (${plural(committed, 'file')})`,
    headline(outcome),
    ...renamed
      .slice(0, MAX_NAMED)
      .map(({ side, from, to }) => `  both sides made a card ${from}; ${side} is now ${to}`),
    renamed.length > MAX_NAMED && `  and ${renamed.length - MAX_NAMED} more like that`,
  ])
  const others = unmerged.length > 0 && `resolve and "git add": ${truncatedList(unmerged, MAX_NAMED)}`
  const left = issuesText(issues, output, {}) + printableText([others])
  if (dryRun)
    return `${diffText(steps, output)}${summary}${left}${healthLine(report.issues, output, 'health after')}${printableText([`apply: ${again}`])}`
  const [first] = issues
  const last = branch ? !branch.commit && again : LAST_STEP[kind]
  const next = first
    ? [`next: ${output.command({ command: 'fix', id: first.id })}`, `then: ${again}`]
    : [last && `${others ? 'then' : 'next'}: ${last}`]
  const wayOut =
    !isFinished(outcome) && kind !== 'apply' && `to give up: ${output.command({ command: 'merge', abort: true })}`
  return summary + left + healthLine(report.issues, output) + printableText([...next, wayOut])
}

function headline(outcome: MergeOutcome): string {
  const { branch, steps, run, dryRun, staged } = outcome
  const verb = dryRun ? 'would merge' : 'merged'
  if (branch?.commit)
    return `merged ${branch.name} (${branch.how === 'merge' ? 'commit' : 'fast-forward to'} ${branch.commit.slice(0, SHORT_ID)})`
  if (branch && dryRun) return `${verb} ${branch.name} (the board: ${runSummary(steps, run)})`
  const board = `${verb} the board (${runSummary(steps, run)}; ${plural(staged.length, 'file')} staged)`
  return branch ? `${board}; the merge of ${branch.name} is not committed` : board
}

export function abortText({ aborted, restored, kept, dryRun }: AbortOutcome, output: OutputContext): string {
  const files =
    restored.length > 0 ? `${plural(restored.length, 'file')}: ${truncatedList(restored, MAX_NAMED)}` : 'no file'
  return printableText([
    dryRun ? `would give up the ${aborted}, and put back ${files}` : `gave up the ${aborted}, and put back ${files}`,
    kept !== null && restored.length > 0 && `to see one as it was just now: git show ${kept.slice(0, SHORT_ID)}:PATH`,
    dryRun && `apply: ${output.command({ command: 'merge', abort: true })}`,
  ])
}

export function mergeJson(outcome: MergeOutcome, { path }: OutputContext): MergeJson {
  const { kind, branch, steps, run, dryRun, report, issues, unmerged, renamed, staged } = outcome
  return {
    kind,
    ...(branch && { branch }),
    finished: isFinished(outcome),
    health: healthOf(report.issues),
    issues: issues.map((issue) => issueJson(issue)),
    unmerged,
    renamed,
    staged,
    changes: changesOf(steps),
    dryRun,
    run: run ?? null,
    diff: dryRun ? diffOf(steps, path) : undefined,
  }
}

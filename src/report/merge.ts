// What `merge` did, and what is left to do.

import type { Report } from '../engine/check-board.js'
import { healthOf, type Issue } from '../engine/issue.js'
import type { MergeJson, MergeKind } from '../merge/contract.js'
import { changesOf, diffOf } from '../snapshot/diff.js'
import type { Step } from '../snapshot/edits.js'
import { plural, truncatedList } from '../text/words.js'
import { diffText, runSummary } from './fixes.js'
import { healthLine, issuesText } from './issues.js'
import { issueJson } from './json.js'
import { type OutputContext, printableText } from './output.js'

const MAX_NAMED = 10

const LAST_STEP: Readonly<Record<MergeKind, string>> = {
  merge: 'git commit --no-edit',
  squash: 'git commit',
  rebase: 'git rebase --continue',
  'cherry-pick': 'git cherry-pick --continue',
  revert: 'git revert --continue',
}

export interface MergeOutcome extends Pick<MergeJson, 'kind' | 'unmerged' | 'renamed' | 'staged' | 'dryRun'> {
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
  const { kind, steps, run, dryRun, report, issues, unmerged, renamed, staged } = outcome
  const again = output.command({ command: 'merge' })
  const summary = printableText([
    `${dryRun ? 'would merge' : 'merged'} the board (${runSummary(steps, run)}; ${plural(staged.length, 'file')} staged)`,
    ...renamed
      .slice(0, MAX_NAMED)
      .map(({ side, from, to }) => `  both sides made a card ${from}; ${side} is now ${to}`),
    renamed.length > MAX_NAMED && `  and ${renamed.length - MAX_NAMED} more like that`,
  ])
  const others = unmerged.length > 0 && `resolve and "git add": ${truncatedList(unmerged, MAX_NAMED)}`
  const left = issuesText(issues, output, {}) + printableText([others])
  if (dryRun)
    return `${diffText(steps, output)}${summary}${left}${healthLine(report.issues, output, 'health after')}apply: ${again}\n`
  const [first] = issues
  const next = first
    ? [`next: ${output.command({ command: 'fix', id: first.id })}`, `then: ${again}`]
    : [`${others ? 'then' : 'next'}: ${LAST_STEP[kind]}`]
  return summary + left + healthLine(report.issues, output) + printableText(next)
}

export function mergeJson(outcome: MergeOutcome, { path }: OutputContext): MergeJson {
  const { kind, steps, run, dryRun, report, issues, unmerged, renamed, staged } = outcome
  return {
    kind,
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

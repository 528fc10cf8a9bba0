// A board's health as markdown: the comment on a pull request, and the job summary.

import type { Health } from '../../contract.js'
import { type FailOn, fails } from '../../engine/fail-on.js'
import { healthOf, type Issue, isSafe } from '../../engine/issue.js'
import type { RuleInfo } from '../../engine/rule.js'
import type { Plan } from '../../fix-plan/fix-plan.js'
import { diffOf } from '../../snapshot/diff.js'
import type { Step } from '../../snapshot/edits.js'
import { type Group, groupBy } from '../../text/collect.js'
import { join } from '../../text/paths.js'
import { plural } from '../../text/words.js'
import type { Call } from '../calls.js'
import { healthText, type OutputContext } from '../output.js'
import { LOST_CODE, RESTORE_LOST } from '../verdict.js'
import { encodePath, type Findings, fixSummary, groupByVerdict, pathOf } from './findings.js'
import { blocks, code, codeBlock, folded, prose } from './markdown.js'

/** No row is shorter, so a search for how many fit starts from here. */
const MIN_ROW_BYTES = 50
/** How many blocking issues are kept for each row of another list. */
const BLOCKING_SHARE = 10
const MAX_PATCH_LINES = 40

export interface Review extends Findings, Pick<OutputContext, 'command'> {
  readonly failOn: FailOn
  readonly rules: readonly RuleInfo[]
  /** The address under which the files that were linted can be seen. */
  readonly filesUrl?: string | undefined
  /** What `--since` takes to give the same verdict. */
  readonly since?: string | undefined
  readonly base?: { readonly health: Health; readonly fixed: readonly Issue[] } | undefined
  /** What the reader must know about the base, or the lack of one. */
  readonly caveat?: string | undefined
  /** What is doubtful in the board's configuration. */
  readonly warnings?: readonly string[] | undefined
  readonly safeFixes?: Plan | undefined
}

/** Several boards share the room equally. */
export function summaryMarkdown(reviews: readonly Review[], maxBytes: number): string {
  const share = Math.floor((maxBytes + 1) / reviews.length) - 1
  return reviews.map((review) => reviewMarkdown(review, Math.max(0, share))).join('\n')
}

/** Lists are cut at whole rows, the longest first, until all fits in `maxBytes`. */
export function reviewMarkdown(review: Review, maxBytes: number): string {
  for (let most = Math.ceil(maxBytes / MIN_ROW_BYTES); ; ) {
    const markdown = render(review, most)
    const share = maxBytes / Buffer.byteLength(markdown)
    if (share >= 1 || most === 0) return markdown
    most = Math.floor(most * Math.min(0.9, Math.max(0.25, share)))
  }
}

function render(review: Review, most: number): string {
  const { blocking, added, rest } = groupByVerdict(review)
  const fixed = review.base?.fixed ?? []
  const { deleted = [], warnings = [] } = review
  const section = (title: string, items: readonly unknown[], rows: string): string | false =>
    items.length > 0 && blocks(`#### ${title} (${items.length})`, rows)
  const fullRow = (issue: Issue): string =>
    `${linkTo(review, issue)} · ${issue.code}<br>${prose(issue.description)}<br>${prose(fixSummary(issue))}`
  const fixedRow = (issue: Issue): string => `${code(issue.target)} · ${issue.code}`

  return `${blocks(
    `### ${headline(review, blocking.length, added.length)}`,
    `${code(review.root || '.')} · ${healthLine(review)}`,
    review.caveat && `> **Note:** ${prose(review.caveat)}`,
    section('Warnings', warnings, list(warnings, most, prose)),
    section('Blocking', blocking, list(blocking, most * BLOCKING_SHARE, fullRow)),
    section('New migration issues', added, list(added, most, fullRow)),
    section('Deleted cards', deleted, list(deleted, most, code)),
    section('Fixed', fixed, list(fixed, most, fixedRow)),
    rest.length > 0 && backlog(review, rest, most),
    safeFixes(review, most),
    review.issues.length > 0 && commands(review),
  )}\n`
}

function headline({ failOn, issues, baseline }: Review, blocking: number, added: number): string {
  const sign = fails(failOn, issues, baseline) ? '❌' : blocking + added > 0 ? '⚠️' : '✅'
  if (blocking > 0) return `${sign} Task board: ${plural(blocking, 'blocking issue')}`
  if (added > 0) return `${sign} Task board: ${plural(added, 'new migration issue')}`
  return `${sign} Task board: ${issues.length === 0 ? 'clean' : baseline ? 'no new issues' : 'no live issues'}`
}

function healthLine({ issues, base, since }: Review): string {
  const health = healthOf(issues)
  const line = `**health: ${healthText(health)}**`
  if (!base) return line
  const changes = (['live', 'migration'] as const).flatMap((category) => {
    const change = health[category] - base.health[category]
    return change === 0 ? [] : `${change > 0 ? '+' : '−'}${Math.abs(change)} ${category}`
  })
  return `${line} · ${changes.join(', ') || 'no change'} from ${since ? code(since) : 'the base'}`
}

function linkTo(review: Review, issue: Issue): string {
  const label = code(issue.isFolder ? `${issue.target}/` : `${issue.target}:${issue.line}`)
  if (!review.filesUrl) return label
  // GitHub shows a markdown file rendered, with no lines to point at, unless asked for it plain.
  const line = issue.isFolder ? '' : `?plain=1#L${issue.line}`
  return `[${label}](${review.filesUrl}/${encodePath(pathOf(review, issue))}${line})`
}

/** Not a table, where `|` would split a cell even inside code. */
function list<Item>(items: readonly Item[], most: number, rowOf: (item: Item) => string): string {
  const more = items.length > most ? [`… and ${items.length - most} more`] : []
  return [...items.slice(0, most).map(rowOf), ...more].map((row) => `- ${row}`).join('\n')
}

function backlog(review: Review, issues: readonly Issue[], most: number): string {
  const group = (run: Group<Issue>): string => {
    const [first] = run
    const summary = review.rules.find((rule) => rule.code === first.code)?.summary
    return blocks(
      `**${first.code}** (${run.length} ${first.category})${summary ? ` · ${summary}` : ''}`,
      list(run, most, (issue) => `${linkTo(review, issue)}<br>${prose(issue.description)}`),
    )
  }
  const runs = groupBy(issues, (issue) => `${issue.category} ${issue.code}`)
  return folded(
    `${review.baseline ? 'Older issues' : 'Not blocking'}: ${healthText(healthOf(issues))}`,
    blocks(...Array.from(runs.values(), group)),
  )
}

function safeFixes({ safeFixes: plan, root }: Review, most: number): string | undefined {
  if (!plan?.applied.length) return undefined
  const patchOf = (step: Step): string[] => {
    const lines = diffOf([step], (path) => join(root, path))
      .split('\n')
      .slice(0, -1)
    const left = lines.length - MAX_PATCH_LINES
    return left > 0 ? [...lines.slice(0, MAX_PATCH_LINES), `… and ${plural(left, 'more line')}`] : lines
  }
  const left = plan.steps.length - most
  return folded(
    `Safe fixes for ${plural(plan.applied.length, 'issue')}, as a diff`,
    blocks(
      codeBlock('diff', plan.steps.slice(0, most).flatMap(patchOf).join('\n')),
      left > 0 && `… and ${plural(left, 'more file')}`,
    ),
  )
}

/** Agents run what is suggested, so these are a report, fixes that lose nothing and a preview, and never a guess. */
function commands(review: Review): string {
  const { issues, since, failOn, safeFixes: plan } = review
  const verdict = { command: 'lint', since, fail_on: failOn === 'live' ? undefined : failOn }
  const canFix = plan ? plan.applied.length > 0 : issues.some(isSafe)
  const row = (purpose: string, call: Call): string => `- ${code(review.command(call))} ${purpose}\n`
  const rows = [
    since ? row('gives this verdict', verdict) : row('lists the issues', { command: 'lint' }),
    issues.some(({ code }) => code === LOST_CODE) ? row('restores the lost cards', RESTORE_LOST) : '',
    canFix ? row('applies the safe fixes', { command: 'fix', safe: true }) : '',
    issues.every((issue) => isSafe(issue) || issue.code === LOST_CODE)
      ? ''
      : row('lists what needs a decision', { command: 'fix' }),
  ]
  return blocks('#### Run it locally', rows.join('').trimEnd())
}

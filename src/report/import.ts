// What `import` did, or would do.

import { slugOf } from '../board/names.js'
import type { ImportJson } from '../import/contract.js'
import { TOOL_NAMES } from '../import/formats.js'
import type { ImportPlan } from '../import/import-plan.js'
import { diffOf, diffsOf } from '../snapshot/diff.js'
import { groupBy } from '../text/collect.js'
import { plural, truncatedList } from '../text/words.js'
import { diffText, runSummary } from './fixes.js'
import { healthLine, issuesText, nextLine } from './issues.js'
import { type OutputContext, printableText } from './output.js'
import { writeJson } from './tasks/json.js'

const MAX_WARNINGS = 50

export interface ImportOutcome {
  readonly plan: ImportPlan
  readonly run: number | undefined
  readonly dryRun: boolean
}

export function importText({ plan, run, dryRun }: ImportOutcome, output: OutputContext, verbose = false): string {
  const { cards, formats, skipped, damaged, warnings, steps, issues, after } = plan
  const tools = formats.map((format) => TOOL_NAMES[format]).join(' and ')
  const archived = cards.filter((card) => card.place.archived).length
  const made = `${plural(cards.length, 'task')} from ${tools}: ${cards.length - archived} active, ${archived} archived`
  const skips = Array.from(
    groupBy(skipped, ({ reason }) => reason),
    ([reason, group]) => {
      // Most items of a checklist have no ids but those that we made up.
      const ids = group.map(({ format, id, card }) => (format === 'checklist' && card ? slugOf(card.stem) : id))
      return `skipped ${group.length}, ${reason}: ${truncatedList(ids, verbose ? Infinity : undefined)}`
    },
  )
  const shown = verbose ? warnings : warnings.slice(0, MAX_WARNINGS)
  return [
    dryRun ? diffText(steps, output) : '',
    printableText([
      cards.length > 0 ? `${dryRun ? 'would import' : 'imported'} ${made}` : `no new task in ${tools}`,
      ...skips,
      ...damaged.map(({ where, cause }) => `skipped ${where}: ${cause}`),
      ...shown.map((warning) => `warning: ${warning}`),
      shown.length < warnings.length &&
        `and ${plural(warnings.length - shown.length, 'more warning')}; --verbose lists all`,
      run !== undefined && runSummary(steps, run),
    ]),
    issuesText(issues, output, { verbose }),
    healthLine(after.issues, output, dryRun ? 'health after' : 'health'),
    run === undefined
      ? ''
      : nextLine(issues, output, {}) || printableText([`next: ${output.command({ command: 'list' })}`]),
  ].join('')
}

export function importJson(outcome: ImportOutcome, { path, printsPieces }: OutputContext): ImportJson {
  const { skipped, damaged, warnings, steps } = outcome.plan
  const { ready: _, ...json } = writeJson({ ...outcome, dryRun: false }, path)
  // The diff is as large as all the cards together.
  const diff = (): string => (printsPieces ? (diffsOf(steps, path) as unknown as string) : diffOf(steps, path))
  return {
    ...json,
    ...(outcome.dryRun && { dryRun: true, diff: diff() }),
    skipped: [
      ...skipped.map(({ format, id, reason, card }) => ({
        source: `${format}:${id}`,
        reason,
        stem: card?.stem ?? null,
      })),
      ...damaged.map(({ where, cause }) => ({ source: where, reason: cause, stem: null })),
    ],
    warnings: [...warnings],
  }
}

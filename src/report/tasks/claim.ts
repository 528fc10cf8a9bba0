import type { ClaimJson } from '../../tasks/contract.js'
import { assigneeOf } from '../../tasks/read/attributes.js'
import { type CardDetails, detailsOf } from '../../tasks/read/details.js'
import { shortNameOf } from '../../tasks/read/find-card.js'
import { obstacleToStarting } from '../../tasks/read/ready.js'
import { diffText, runSummary } from '../fixes.js'
import { type OutputContext, printableText } from '../output.js'
import { obstacleText, remarkLines } from './card-line.js'
import { showJson, type TaskOutcome, updateJson } from './json.js'
import { showText } from './show.js'

function claimedCard({ plan: { view, after, cards } }: TaskOutcome): CardDetails | undefined {
  return cards[0] && detailsOf(view, after.issues, cards[0].path)
}

/** It shows the card, which spares the one call that would always follow. */
export function claimText(outcome: TaskOutcome, output: OutputContext, isFiltered: boolean): string {
  const { plan, run, dryRun } = outcome
  const remarks = remarkLines(plan.remarks, output)
  const details = claimedCard(outcome)
  if (!details) return printableText([isFiltered ? 'no ready card matches' : 'no card is ready', ...remarks])
  const { view, card } = details
  const verb = plan.steps.length === 0 ? 'already claimed:' : dryRun ? 'would claim' : 'claimed'
  const obstacle = obstacleToStarting(view, card)
  return [
    dryRun ? diffText(plan.steps, output) : '',
    printableText([
      `${verb} ${shortNameOf(view.board, card)} as ${assigneeOf(card)}`,
      ...remarks,
      obstacle && `but ${obstacleText(view, card, obstacle)}`,
      run !== undefined && runSummary(plan.steps, run),
    ]),
    dryRun ? '' : `\n${showText(details, output, { isClaimed: true })}`,
  ].join('')
}

export function claimJson(outcome: TaskOutcome, output: OutputContext): ClaimJson {
  const { cards: _, ready: __, ...rest } = updateJson(outcome, output)
  const details = claimedCard(outcome)
  return { card: details ? showJson(details).card : null, ...rest }
}

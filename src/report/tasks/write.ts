import { isLive } from '../../engine/issue.js'
import { namesOf, shortNameOf } from '../../tasks/read/find-card.js'
import { awaitsAcceptance } from '../../tasks/read/relations.js'
import { plural } from '../../text/words.js'
import { diffText, runSummary } from '../fixes.js'
import { healthLine, issuesText, nextLine } from '../issues.js'
import { type OutputContext, printableText, rootLine } from '../output.js'
import { remarkLines, tagsOf } from './card-line.js'
import type { TaskOutcome } from './json.js'

const MAX_CARDS = 30
const MAX_LISTED = 10

/** What `new` or `set` did, or would do. */
export function writeText(command: 'new' | 'set', { plan, run, dryRun }: TaskOutcome, output: OutputContext): string {
  const { after, view, cards, steps, madeReady, issues } = plan
  const { board } = view
  const [infinitive, past] = command === 'new' ? ['create', 'created'] : ['update', 'updated']
  const touched = new Set(steps.map((step) => (step.kind === 'move' ? step.to : step.path)))
  const moved = new Set(steps.flatMap((step) => (step.kind === 'move' ? step.to : [])))
  const lines = cards.slice(0, MAX_CARDS).map((card) => {
    const verb =
      !touched.has(card.path) && !touched.has(card.workDir) ? 'unchanged:' : dryRun ? `would ${infinitive}` : past
    const where =
      command === 'new' && cards.length === 1
        ? ` at ${output.path(card.path)}`
        : moved.has(card.path)
          ? `, moved to ${output.path(card.place.folder)}/`
          : ''
    return `${verb} ${shortNameOf(board, card)} [${tagsOf(view, card).join('; ')}]${where}`
  })
  const workDir = cards.find(({ workDir }) => touched.has(workDir) && !moved.has(workDir))?.workDir
  const live = after.issues.filter(isLive)
  const toAccept = madeReady.filter((card) => awaitsAcceptance(board, card))
  const ready = madeReady.filter((card) => !toAccept.includes(card))
  const [firstReady] = ready
  const readNext = firstReady && `next: ${output.command({ command: 'show', card: shortNameOf(board, firstReady) })}`
  return [
    dryRun ? diffText(steps, output) : '',
    printableText([
      workDir && rootLine(output),
      ...lines,
      cards.length > MAX_CARDS && `and ${plural(cards.length - MAX_CARDS, 'more card')}`,
      workDir && `work directory: ${output.path(workDir)}/`,
      firstReady && `now ready: ${namesOf(board, ready, MAX_LISTED)}`,
      toAccept.length > 0 && `all children finished, for a person to accept: ${namesOf(board, toAccept, MAX_LISTED)}`,
      ...remarkLines(plan.remarks, output),
      run !== undefined && runSummary(steps, run),
    ]),
    issuesText(issues, output, {}),
    live.length + issues.length > 0 ? healthLine(after.issues, output, dryRun ? 'health after' : 'health') : '',
    dryRun ? '' : nextLine(issues.length > 0 ? issues : live, output, {}) || printableText([readNext]),
  ].join('')
}

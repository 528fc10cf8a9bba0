import { isLive } from '../../engine/issue.js'
import { shortNameOf } from '../../tasks/find-card.js'
import { plural } from '../../text/words.js'
import { diffText, runSummary } from '../fixes.js'
import { healthLine, issuesText, nextLine } from '../issues.js'
import { type OutputContext, printableText, rootLine } from '../output.js'
import type { TaskOutcome } from './json.js'
import { namesOf, tagsOf } from './list.js'

const MAX_LISTED = 10

/** What `new` or `set` did, or would do. */
export function writeText(command: 'new' | 'set', { plan, run, dryRun }: TaskOutcome, output: OutputContext): string {
  const { after, cards, steps, madeReady, openChildren, issues, now } = plan
  const { board } = after
  const [infinitive, past] = command === 'new' ? ['create', 'created'] : ['update', 'updated']
  const touched = new Set(steps.map((step) => (step.kind === 'move' ? step.to : step.path)))
  const moved = new Set(steps.flatMap((step) => (step.kind === 'move' ? step.to : [])))
  const lines = cards.slice(0, MAX_LISTED).map((card) => {
    const verb = !touched.has(card.path) ? 'unchanged:' : dryRun ? `would ${infinitive}` : past
    const where =
      command === 'new'
        ? ` at ${output.path(card.path)}`
        : moved.has(card.path)
          ? `, moved to ${output.path(card.place.folder)}/`
          : ''
    return `${verb} ${shortNameOf(board, card)} [${tagsOf({ board, now }, card).join('; ')}]${where}`
  })
  const workDir = command === 'new' && cards.find((card) => touched.has(card.workDir))?.workDir
  const live = after.issues.filter(isLive)
  const [firstReady] = madeReady
  const readNext = firstReady && `next: ${output.command({ command: 'show', card: shortNameOf(board, firstReady) })}`
  return [
    dryRun ? diffText(steps, output) : '',
    printableText([
      workDir && rootLine(output),
      ...lines,
      cards.length > MAX_LISTED && `and ${plural(cards.length - MAX_LISTED, 'more card')}`,
      workDir && `work directory: ${output.path(workDir)}/`,
      firstReady && `now ready: ${namesOf(board, madeReady, MAX_LISTED)}`,
      openChildren.length > 0 && `children still open: ${namesOf(board, openChildren, MAX_LISTED)}`,
      run !== undefined && runSummary(steps, run),
    ]),
    issuesText(issues, output, {}),
    live.length + issues.length > 0 ? healthLine(after.issues, output, dryRun ? 'health after' : 'health') : '',
    dryRun ? '' : nextLine(issues.length > 0 ? issues : live, output, {}) || printableText([readNext]),
  ].join('')
}

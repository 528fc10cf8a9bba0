import { fails } from '../engine/fail-on.js'
import { type Issue, isSafe } from '../engine/issue.js'
import type { Report } from '../engine/run.js'
import { planSafeFixes } from '../fix/plan.js'
import { previewOptions } from '../fix/preview.js'
import { applyPlan } from '../io/write/apply.js'
import { changeSummary, diffText, previewText } from '../report/fixes.js'
import { healthLine, nextLine, problemText, shownIssues } from '../report/issues.js'
import type { Step } from '../snapshot/edits.js'
import { printable } from '../text/printable.js'
import type { ExitCode } from './flags.js'
import { choose } from './prompts.lazy.js'
import type { Session } from './session.js'

/** One line of the menu. */
interface Offer {
  readonly label: string
  /** The command that does the same, for the journal. */
  readonly command: string
  readonly steps: readonly Step[]
  preview(): string
}

const SKIP = { label: 'Skip' }
const QUIT = { label: 'Quit' }
const APPLY = { label: 'Apply' }
const BACK = { label: 'Back' }

export async function fixInteractively(session: Session, isSelected: (issue: Issue) => boolean): Promise<ExitCode> {
  const { flags } = session
  if (!process.stdin.isTTY || !process.stdout.isTTY || flags.format !== 'text') {
    throw new Error(
      `--interactive needs a terminal; without one, "fix" lists the ids, "fix <id>" shows the options, and --option applies one`,
    )
  }
  const seen = new Set<string>()
  const isOpen = (issue: Issue): boolean => isSelected(issue) && !seen.has(issue.id)
  for (;;) {
    // Read anew each time, as the agent goes on working.
    const report = session.lint()
    const open = shownIssues(report.issues, flags).filter(isOpen)
    const [issue] = open
    if (issue) {
      process.stdout.write(`\n${problemText(issue, session)}`)
      const choice = await ask(`${open.length} to go`, offersFor(session, report, issue, open))
      if (choice === 'skip') seen.add(issue.id)
      else if (choice !== 'quit' && apply(session, choice) && flags.dryRun) seen.add(issue.id)
      if (choice !== 'quit') continue
    }
    process.stdout.write(healthLine(report.issues, session) + nextLine(report.issues, session, flags))
    return fails(flags.failOn, report.issues.filter(isSelected)) ? 1 : 0
  }
}

function offersFor(session: Session, report: Report, issue: Issue, open: readonly Issue[]): Offer[] {
  const offers = previewOptions(session.linter, report, issue).map((preview) => ({
    label: printable(preview.title),
    command: `fix ${issue.id} --option ${preview.number}`,
    steps: preview.steps,
    preview: () => previewText(preview, session),
  }))
  const safe = new Set(open.filter(isSafe).map(({ id }) => id))
  if (!isSafe(issue) || safe.size === 1) return offers
  const { steps } = planSafeFixes(session.linter, report, ({ id }) => safe.has(id))
  return [
    ...offers,
    { label: `All ${safe.size} safe fixes`, command: '--fix=safe', steps, preview: () => diffText(steps, session, 1) },
  ]
}

async function ask(message: string, offers: readonly Offer[]): Promise<Offer | 'skip' | 'quit'> {
  for (;;) {
    const choice = await choose<Offer | typeof SKIP>(`Preview a fix (${message})`, [...offers, SKIP, QUIT])
    if (!choice || !('steps' in choice)) return choice === SKIP ? 'skip' : 'quit'
    process.stdout.write(choice.preview())
    const answer = await choose('Apply it?', [APPLY, BACK, SKIP, QUIT])
    if (answer !== BACK) return answer === APPLY ? choice : answer === SKIP ? 'skip' : 'quit'
  }
}

/** Writes exactly what was previewed. If a file has changed since, the issue comes up again as it now is. */
function apply({ root, flags }: Session, offer: Offer): boolean {
  try {
    if (!flags.dryRun) applyPlan(root, offer.command, () => offer)
    process.stdout.write(`${flags.dryRun ? 'would be' : 'applied:'} ${changeSummary(offer.steps)}\n`)
    return true
  } catch (error) {
    process.stdout.write(`not applied: ${printable((error as Error).message)}\n`)
    return false
  }
}

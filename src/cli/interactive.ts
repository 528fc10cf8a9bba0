import { type FixSelection, planAgain, planFix, previewIssue } from '../app/fix.js'
import { thenPublish } from '../app/sync.js'
import { lintBoard, type Workspace } from '../app/workspace.js'
import { writePlan } from '../app/write.js'
import type { Report } from '../engine/check-board.js'
import { fails } from '../engine/fail-on.js'
import { type Issue, isSafe } from '../engine/issue.js'
import { invalidInput } from '../errors.js'
import type { Plan } from '../fix-plan/fix-plan.js'
import { errorText } from '../report/failure.js'
import { diffText, runSummary } from '../report/fixes.js'
import { healthLine, nextLine, problemText, shownIssues } from '../report/issues.js'
import { previewText } from '../report/preview.js'
import { printable } from '../text/printable.js'
import type { ExitCode } from './command.js'
import { choose } from './prompts.lazy.js'
import { warn } from './stdio.js'
import type { Terminal } from './terminal.js'

/** One line of the menu. */
interface Offer {
  readonly label: string
  /** The command that does the same, for the journal. */
  readonly command: string
  readonly selection: FixSelection
  /** The board that it was offered on. */
  readonly report: Report
  preview(): string
}

const SKIP = { label: 'Skip' }
const QUIT = { label: 'Quit' }
const APPLY = { label: 'Apply' }
const BACK = { label: 'Back' }

export async function fixInteractively(
  workspace: Workspace,
  terminal: Terminal,
  isSelected: (issue: Issue) => boolean,
): Promise<ExitCode> {
  const { flags } = terminal
  if (!process.stdin.isTTY || !process.stdout.isTTY || flags.format !== 'text') {
    throw invalidInput(
      `--interactive needs a terminal; without one, "fix" lists the ids, "fix <id>" shows the options, and --option applies one`,
    )
  }
  const seen = new Set<string>()
  const isOpen = (issue: Issue): boolean => isSelected(issue) && !seen.has(issue.id)
  for (;;) {
    // Read anew each time, as others may write meanwhile.
    const report = lintBoard(workspace)
    const open = shownIssues(report.issues, flags).filter(isOpen)
    const [issue] = open
    if (issue) {
      process.stdout.write(`\n${problemText(issue, terminal)}`)
      const choice = await ask(`${open.length} to go`, offersFor(workspace, terminal, report, issue, open))
      if (choice === 'skip') seen.add(issue.id)
      else if (choice !== 'quit' && apply(workspace, terminal, choice) && flags.dryRun) seen.add(issue.id)
      if (choice !== 'quit') continue
    }
    process.stdout.write(healthLine(report.issues, terminal) + nextLine(report.issues, terminal, flags))
    return fails(flags.failOn, report.issues.filter(isSelected)) ? 1 : 0
  }
}

function offersFor(
  workspace: Workspace,
  terminal: Terminal,
  report: Report,
  issue: Issue,
  open: readonly Issue[],
): Offer[] {
  const offers = previewIssue(workspace, issue.id, report).previews.map((preview) => ({
    label: printable(preview.title),
    command: `fix ${issue.id} --option ${preview.key}`,
    selection: { ids: [issue.id], option: preview.key },
    report,
    preview: () => previewText(preview, terminal),
  }))
  const safe = new Set(open.filter(isSafe).map(({ id }) => id))
  if (!isSafe(issue) || safe.size === 1) return offers
  const selection: FixSelection = { safe: true, only: ({ id }) => safe.has(id) }
  const preview = (): string => diffText(planFix(workspace, selection, report).steps, terminal, 1)
  return [...offers, { label: `All ${safe.size} safe fixes`, command: '--fix=safe', selection, report, preview }]
}

async function ask(message: string, offers: readonly Offer[]): Promise<Offer | 'skip' | 'quit'> {
  for (;;) {
    const choice = await choose<Offer | typeof SKIP>(`Preview a fix (${message})`, [...offers, SKIP, QUIT])
    if (!choice || !('selection' in choice)) return choice === SKIP ? 'skip' : 'quit'
    process.stdout.write(choice.preview())
    const answer = await choose('Apply it?', [APPLY, BACK, SKIP, QUIT])
    if (answer !== BACK) return answer === APPLY ? choice : answer === SKIP ? 'skip' : 'quit'
  }
}

/** Writes exactly what was previewed. If that no longer holds, the issue comes up again as it now is. */
function apply(workspace: Workspace, { flags }: Terminal, offer: Offer): boolean {
  try {
    const { selection, report, command } = offer
    const makePlan = (): Plan => planAgain(workspace, selection, planFix(workspace, selection, report))
    const options = { label: command, dryRun: flags.dryRun, by: flags.as }
    const write = writePlan(workspace, makePlan, options)
    const { plan, run, warnings } = thenPublish(write, () => (flags.dryRun ? undefined : workspace.root), warn).sync()
    for (const warning of warnings) warn(warning)
    process.stdout.write(`${flags.dryRun ? 'would be' : 'applied'} ${runSummary(plan.steps, run)}\n`)
    return true
  } catch (error) {
    process.stdout.write(`not applied: ${printable(errorText(error))}\n`)
    return false
  }
}

import { Option } from 'commander'
import { lintSince, lintStaged } from '../app/change.js'
import { resolveTargets, selectorOf } from '../app/targets.js'
import { lintBoard, warningsOf } from '../app/workspace.js'
import type { Baseline } from '../engine/compare.js'
import { fails } from '../engine/fail-on.js'
import { type Issue, isLive } from '../engine/issue.js'
import type { Report } from '../engine/run.js'
import { lintText, shownIssues } from '../report/issues.js'
import { lintJson } from '../report/json.js'
import { verdictText } from '../report/verdict.js'
import { type CommandSpec, type ExitCode, type Flags, onlyRoot } from './command.js'
import { fixSafely } from './fix.js'
import { open, Terminal } from './terminal.js'

interface LintFlags extends Flags {
  readonly fix?: 'safe'
  readonly staged?: true
  readonly since?: string
}

export const lint: CommandSpec<LintFlags> = {
  usage: 'lint [path...]',
  summary: 'Keep a board of task cards, and lint it. With no command it lints.',
  args: { path: 'a task root, a folder that holds tasks/, or cards' },
  shared: ['root', 'dryRun', 'format', 'preset', 'failOn', 'quiet', 'verbose'],
  options: () => [
    new Option('--fix <safe>', 'apply every safe fix; bare --fix is the same').choices(['safe']),
    new Option('--staged', 'check the commit being made').conflicts(['fix', 'since']),
    new Option('--since <rev>', 'check the working tree against its merge base with <rev>').conflicts('fix'),
  ],
  async run(flags, given) {
    if (flags.staged) return printStaged(flags, given)
    const { root, paths } = resolveTargets(given, onlyRoot(flags))
    const { workspace, terminal } = open(flags, root)
    if (flags.fix) return fixSafely(workspace, terminal, paths)
    if (flags.since === undefined) return print(flags, terminal, paths, lintBoard(workspace))
    const { head, baseline } = await lintSince(workspace, flags.since, needsStatus(flags))
    return print(flags, terminal, paths, head, baseline)
  },
}

async function printStaged(flags: LintFlags, given: string[]): Promise<ExitCode> {
  const targets = given.length > 0 ? resolveTargets(given, onlyRoot(flags)) : undefined
  const options = {
    root: targets?.root ?? onlyRoot(flags),
    preset: flags.preset,
    onlyIfTouched: flags.format === 'text',
  }
  const change = await lintStaged(options, needsStatus(flags))
  return change ? print(flags, new Terminal(flags, change.root), targets?.paths ?? [], change.head, change.baseline) : 0
}

/** Most boards always have some clean-up, and the hook should not pay for knowing whether it is new. */
function needsStatus({ format, failOn, verbose }: Flags): (issue: Issue) => boolean {
  return format === 'text' && failOn !== 'any' && !verbose ? isLive : () => true
}

function print(
  flags: LintFlags,
  terminal: Terminal,
  paths: readonly string[],
  report: Report,
  baseline?: Baseline,
): ExitCode {
  const issues = report.issues.filter(selectorOf({ paths }))
  const listing = { ...flags, paths: paths.map(terminal.path), staged: flags.staged === true }
  terminal.print({
    text: () => (baseline ? verdictText(issues, baseline, terminal, listing) : lintText(issues, terminal, listing)),
    json: () => lintJson(report.board, issues, shownIssues(issues, flags), baseline),
    findings: { issues, baseline },
    warnings: warningsOf(terminal, report),
  })
  return fails(flags.failOn, issues, baseline) ? 1 : 0
}

import { Option } from 'commander'
import { applyFix, type FixSelection, previewIssue, ruleFilter, uncoveredBy } from '../app/fix.js'
import { withLostCards } from '../app/lint-change.js'
import { selectorOf } from '../app/targets.js'
import { lintBoard, openWorkspace, type Workspace, warningsOf } from '../app/workspace.js'
import { fails } from '../engine/fail-on.js'
import type { Issue } from '../engine/issue.js'
import { type Call, shellWordsOf } from '../report/calls.js'
import { outcomeText, planText } from '../report/fixes.js'
import { shownIssues } from '../report/issues.js'
import { lintJson, outcomeJson, previewJson } from '../report/json.js'
import { optionsText } from '../report/preview.js'
import { LOST_CODE } from '../report/verdict.js'
import { type CommandSpec, type ExitCode, type Flags, onlyRoot, usageError } from './command.js'
import { fixInteractively } from './interactive.js'
import { withProgress } from './stdio.js'
import { open, Terminal } from './terminal.js'

interface FixFlags extends Flags {
  readonly option?: string
  readonly rule?: string
  readonly safe?: true
  readonly interactive?: true
  readonly since?: string
}

export const fix: CommandSpec<FixFlags> = {
  usage: 'fix [id...]',
  summary: 'list the issues with their ids; show the options of one; or apply a fix',
  args: { id: 'an issue: its id, or a slug, stem or code that only one issue has' },
  shared: ['root', 'dryRun', 'format', 'preset', 'failOn', 'quiet', 'verbose'],
  options: () => [
    new Option('--option <key>', 'apply the option with this key, or this number'),
    new Option('--rule <code>', 'every issue of one code'),
    new Option('--safe', 'apply every safe fix').conflicts(['option', 'rule']),
    new Option('--all', 'the same as --safe').implies({ safe: true }).conflicts(['option', 'rule']),
    new Option('--interactive', 'walk through the issues at a terminal').conflicts(['option', 'safe', 'all']),
    new Option('--since <rev>', 'also the cards that were lost since the merge base with <rev>'),
  ],
  async run(flags, ids) {
    const { option, rule } = flags
    const rival = (['rule', 'safe', 'interactive'] as const).find((flag) => flags[flag])
    if (ids.length > 0 && rival) throw usageError(`give an id or --${rival}, not both`)
    if (option !== undefined && ids.length === 0 && rule === undefined)
      throw usageError('--option needs an id or --rule')
    if (option === undefined && ids.length > 1) throw usageError('several ids need --option; one id shows its options')
    const { workspace, terminal } = await openWithBase(flags, ids)
    if (flags.interactive) return fixInteractively(workspace, terminal, ruleFilter(workspace, rule))
    if (flags.safe) return fixSafely(workspace, terminal, [])
    if (option === undefined)
      return ids[0] === undefined ? printPlan(workspace, terminal, rule) : printOptions(workspace, terminal, ids[0])
    const selection = rule === undefined ? { ids, option } : { rule, option }
    applyAndPrint(workspace, terminal, selection, { command: 'fix', id: ids, rule, option })
    return 0
  },
}

/** Lost cards need a base. One that is asked for by its code has HEAD, unless `--since` names another. */
async function openWithBase(flags: FixFlags, ids: readonly string[]): Promise<ReturnType<typeof open>> {
  const { since, rule } = flags
  if (since === undefined && ![rule, ...ids].some((name) => name?.split(':')[0] === LOST_CODE)) return open(flags)
  const workspace = await withLostCards(
    openWorkspace({ root: onlyRoot(flags), preset: flags.preset, mayBeEmpty: true }),
    since,
  )
  const withSince = (call: Call): Call => (call.command === 'fix' && !call.safe ? { ...call, since } : call)
  return { workspace, terminal: new Terminal(flags, workspace.root, withSince) }
}

export function fixSafely(workspace: Workspace, terminal: Terminal, paths: readonly string[]): ExitCode {
  const { dryRun, format, failOn } = terminal.flags
  // The others would point at lines that are not on the disk.
  if (dryRun && format !== 'text' && format !== 'json') throw usageError('--dry-run has the formats text and json')
  const call = { command: 'fix', safe: true, paths: paths.map(terminal.path) } as const
  const left = applyAndPrint(workspace, terminal, { safe: true, only: selectorOf({ paths }) }, call)
  return fails(failOn, left) ? 1 : 0
}

/** Gives the selected issues that are left. */
function applyAndPrint(
  workspace: Workspace,
  terminal: Terminal,
  selection: FixSelection,
  call: Call & { readonly paths?: readonly string[] },
): readonly Issue[] {
  const { flags } = terminal
  const dryRun = flags.dryRun === true
  const label = shellWordsOf(call).join(' ')
  const {
    plan,
    run,
    warnings = [],
  } = withProgress(({ planning, writing }) =>
    applyFix(workspace, selection, { label, dryRun, onPlanning: planning, onProgress: writing }).sync(),
  )
  const left = 'safe' in selection && selection.only ? plan.after.issues.filter(selection.only) : plan.after.issues
  const outcome = { plan, run, dryRun, call, left, listed: 'safe' in selection ? left : uncoveredBy(plan) }
  terminal.print({
    text: () => outcomeText(outcome, terminal, { ...flags, paths: call.paths }),
    json: () => outcomeJson(outcome, shownIssues(left, flags), terminal.path),
    findings: { issues: left },
    warnings: [...warnings, ...warningsOf(workspace, plan.after)],
  })
  return left
}

function printPlan(workspace: Workspace, terminal: Terminal, rule: string | undefined): ExitCode {
  const { flags } = terminal
  const report = lintBoard(workspace)
  const issues = report.issues.filter(ruleFilter(workspace, rule))
  terminal.print({
    text: () => planText(issues, terminal, flags),
    json: () => lintJson(report.board, issues, shownIssues(issues, flags)),
    warnings: warningsOf(workspace, report),
  })
  return fails(flags.failOn, issues) ? 1 : 0
}

function printOptions(workspace: Workspace, terminal: Terminal, id: string): ExitCode {
  const { issue, previews } = previewIssue(workspace, id)
  terminal.print({
    text: () => optionsText(issue, previews, terminal, terminal.flags),
    json: () => ({ issue: previewJson(issue, previews, terminal.path) }),
  })
  return 0
}

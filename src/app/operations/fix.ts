import type { Report } from '../../engine/check-board.js'
import { fails } from '../../engine/fail-on.js'
import type { Issue } from '../../engine/issue.js'
import { invalidInput } from '../../errors.js'
import type { Call } from '../../report/calls.js'
import { type FixOutcome, outcomeText, planText } from '../../report/fixes.js'
import { lintText, shownIssues } from '../../report/issues.js'
import { lintJson, outcomeJson, previewJson } from '../../report/json.js'
import type { OutputContext } from '../../report/output.js'
import { optionsText } from '../../report/preview.js'
import { quoted } from '../../text/words.js'
import {
  type FixSelection,
  type IssuePreview,
  needsBase,
  planFix,
  previewIssue,
  ruleFilter,
  uncoveredBy,
} from '../fix.js'
import { withLostCards } from '../lint-change.js'
import { type Context, defineOperation } from '../operation.js'
import { type ArgumentsOf, type ParameterTable, SHARED } from '../parameters.js'
import { selectorOf } from '../targets.js'
import { lintBoard, onDisk, type Workspace } from '../workspace.js'
import { mapWrite, type Write } from '../write.js'

const parameters = {
  id: {
    type: 'texts',
    positional: 'rest',
    description: 'an issue: its id, or a slug, stem or code that only one issue has',
  },
  rule: { type: 'string', value: 'code', description: 'every issue of one code', hint: 'a code' },
  option: {
    type: 'string',
    value: 'key',
    description: 'apply the option with this key, or this number',
    hint: 'key, for id or rule',
  },
  choices: {
    type: 'strings',
    value: 'id key',
    description: 'apply this option to this issue; all that are given are one run',
    hint: 'each "<id> <option key>"',
  },
  safe: { type: 'boolean', alias: 'all', description: 'apply every safe fix' },
  since: { type: 'string', value: 'rev', description: 'also the cards lost since the merge base with this revision' },
  paths: {
    type: 'strings',
    positional: 'rest',
    description: 'the files to fix safely, from the task root',
    hiddenFrom: ['cli', 'mcp'],
  },
  dryRun: SHARED.dryRun,
  failOn: SHARED.failOn,
  quiet: SHARED.quiet,
  verbose: SHARED.verbose,
} as const satisfies ParameterTable

type Arguments = ArgumentsOf<typeof parameters>

/** With nothing to apply it lists the issues, or shows the options of one. */
type Result = Report | IssuePreview | FixOutcome

export const fix = defineOperation({
  name: 'fix',
  summary: 'list the issues with their ids; show the options of one; or apply fixes',
  tool: 'Repair issues: choices, then all safe fixes. An id alone shows its options.',
  parameters,
  effect: 'changes',
  perform(args, context): Result | Write<Result> {
    const { id: ids = [], rule, choices = [], since } = args
    const inTurn = selectionsOf(args)
    const workspace = needsBase([rule, ...ids, ...choices], since)
      ? withLostCards(onDisk(context.workspace({ mayBeEmpty: true })), since, [...ids, ...choices])
      : context.workspace()
    if (inTurn.length > 0) return apply(workspace, inTurn, args, context)
    if (ids[0] !== undefined) return previewIssue(workspace, ids[0])
    const { board, issues } = lintBoard(workspace)
    return { board, issues: issues.filter(ruleFilter(workspace, rule)) }
  },
  text(result, given, args) {
    const output = repeatingSince(given, args.since)
    const { rule, quiet, verbose } = args
    const paths = args.paths?.map((path) => output.path(path))
    if ('previews' in result) return optionsText(result.issue, result.previews, output, { verbose })
    if ('plan' in result)
      return outcomeText({ ...result, call: { ...result.call, paths } }, output, { quiet, verbose, paths })
    if (!output.usesTools) return planText(result.issues, output, { quiet, verbose })
    // A tool's caller finds the ids in a lint, and the descriptions beside them save a call.
    if (rule !== undefined && result.issues.length === 0) return `no issue has the code ${rule}\n`
    return lintText(result.issues, output, { verbose: rule !== undefined })
  },
  json(result, { path }, { quiet }) {
    if ('previews' in result) return { issue: previewJson(result.issue, result.previews, path) }
    if ('plan' in result) return outcomeJson(result, shownIssues(result.left, { quiet }), path)
    return lintJson(result.board, result.issues, shownIssues(result.issues, { quiet }))
  },
  // An option that was applied has done its job, whatever else is left.
  fails: (result, { failOn = 'live', safe }) => ('plan' in result && !safe ? false : fails(failOn, issuesIn(result))),
  issues: issuesIn,
})

function selectionsOf({ id: ids = [], rule, option, choices = [], safe, paths = [] }: Arguments): FixSelection[] {
  if (ids.length > 0 && rule !== undefined) throw invalidInput('give an id or a rule, not both')
  const target = ids.length > 0 ? { ids } : rule !== undefined && { rule }
  if (option !== undefined && !target) throw invalidInput('an option needs an id or a rule')
  if (option === undefined && ids.length > 1) throw invalidInput('several ids need an option; one id shows its options')
  if (option === undefined && target && (safe || choices.length > 0))
    throw invalidInput('beside safe or choices, an id or a rule needs an option')
  return [
    ...(target && option !== undefined ? [{ ...target, option }] : []),
    ...choices.map(parseChoice),
    ...(safe ? [{ safe, only: selectorOf({ paths }) }] : []),
  ]
}

/** An id may hold spaces, and a key has none. */
function parseChoice(choice: string): FixSelection {
  const [, id, option] = /^(.+) (\S+)$/s.exec(choice.trim()) ?? []
  if (id && option) return { ids: [id], option }
  throw invalidInput(`expected "<id> <option key>", found ${quoted(choice)}`)
}

function apply(workspace: Workspace, inTurn: FixSelection[], args: Arguments, context: Context): Write<FixOutcome> {
  const { id, rule, option, choices, safe, paths = [] } = args
  const call: Call = {
    command: 'fix',
    id: id?.length === 1 ? id[0] : id,
    rule,
    option,
    choices,
    safe: safe || undefined,
  }
  const written = context.write(() => {
    const report = lintBoard(workspace)
    context.progress?.planning(report.issues.length)
    return planFix(workspace, { inTurn }, report)
  })
  return mapWrite(written, ({ plan, run }) => {
    const left = plan.after.issues.filter(selectorOf({ paths }))
    return { plan, run, dryRun: context.dryRun, call, left, listed: safe ? left : uncoveredBy(plan) }
  })
}

function issuesIn(result: Result): readonly Issue[] {
  return 'previews' in result ? [] : 'plan' in result ? result.left : result.issues
}

function repeatingSince(output: OutputContext, since: string | undefined): OutputContext {
  const complete = (call: Call): Call => (call.command === 'fix' && !call.safe ? { ...call, since } : call)
  return { ...output, command: (call) => output.command(complete(call)) }
}

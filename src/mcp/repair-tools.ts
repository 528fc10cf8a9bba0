import { applyFix, type FixSelection, previewIssue, ruleFilter, uncoveredBy } from '../app/fix.js'
import { lintBoard, type Workspace, warningsOf } from '../app/workspace.js'
import { undo as undoLastRun } from '../app/write.js'
import { invalidInput } from '../errors.js'
import { type Call, toolCallOf } from '../report/calls.js'
import { outcomeText } from '../report/fixes.js'
import { lintText } from '../report/issues.js'
import { optionsText } from '../report/preview.js'
import { undoText } from '../report/undo.js'
import { quoted } from '../text/words.js'
import { type Answer, defineTool, output } from './tool.js'

export const lint = defineTool({
  description: "The board's issues, with their ids and option keys. Live: the board is wrong now. Migration: clean-up.",
  parameters: {},
  readOnly: true,
  answer: (workspace) => issuesAnswer(workspace, undefined),
})

export const fix = defineTool({
  description:
    'Repair issues. One call can do it all: choices, then safe. An id alone shows what its options would change.',
  parameters: {
    safe: { type: 'boolean', description: 'apply every safe fix' },
    choices: { type: 'strings', description: 'each "<id> <option key>"' },
    id: { type: 'string', description: 'or a slug or code that only one issue has' },
    rule: { type: 'string', description: 'every issue with this code' },
    option: { type: 'string', description: 'the key to apply to id or rule' },
    dry_run: { type: 'boolean' },
  },
  answer(workspace, { dry_run: dryRun = false, ...args }) {
    const { id, rule, option, safe, choices = [] } = args
    if (id !== undefined && rule !== undefined) throw invalidInput('give an id or a rule, not both')
    const target = id === undefined ? rule !== undefined && { rule } : { ids: [id] }
    if (option !== undefined && !target) throw invalidInput('option needs an id or a rule')
    const inTurn: FixSelection[] = [
      ...(target && option !== undefined ? [{ ...target, option }] : []),
      ...choices.map(parseChoice),
      ...(safe ? [{ safe }] : []),
    ]
    if (inTurn.length === 0) return id === undefined ? issuesAnswer(workspace, rule) : optionsAnswer(workspace, id)
    if (target && option === undefined) throw invalidInput('an id or a rule needs an option, beside safe or choices')
    return applied(workspace, inTurn, { command: 'fix', ...args, safe: safe || undefined }, dryRun)
  },
})

export const undo = defineTool({
  description: 'Take back the last new, set or fix.',
  parameters: {
    run: { type: 'integer', description: 'from your write; refused if a later one exists' },
    keep_changed: { type: 'boolean', description: 'leave files that changed since' },
  },
  async answer(workspace, { run, keep_changed: keepChanged }) {
    return { text: undoText(await undoLastRun(workspace.root, { run, keepChanged }).async(), false, output) }
  },
})

function issuesAnswer(workspace: Workspace, rule: string | undefined): Answer {
  const report = lintBoard(workspace)
  const issues = report.issues.filter(ruleFilter(workspace, rule))
  const text =
    rule !== undefined && issues.length === 0
      ? `no issue has the code ${rule}\n`
      : lintText(issues, output, { verbose: rule !== undefined })
  return { text, warnings: warningsOf(workspace, report) }
}

function optionsAnswer(workspace: Workspace, id: string): Answer {
  const { issue, previews } = previewIssue(workspace, id)
  return { text: optionsText(issue, previews, output, {}) }
}

/** An id may hold spaces, and a key has none. */
function parseChoice(choice: string): FixSelection {
  const [, id, option] = /^(.+) (\S+)$/s.exec(choice.trim()) ?? []
  if (id && option) return { ids: [id], option }
  throw invalidInput(`expected "<id> <option key>", found ${quoted(choice)}`)
}

async function applied(
  workspace: Workspace,
  inTurn: readonly FixSelection[],
  call: Call,
  dryRun: boolean,
): Promise<Answer> {
  const { plan, run, warnings } = await applyFix(workspace, { inTurn }, { label: toolCallOf(call), dryRun }).async()
  const left = plan.after.issues
  const listed = call.safe ? left : uncoveredBy(plan)
  return { text: outcomeText({ plan, run, dryRun, call, left, listed }, output, {}), warnings }
}

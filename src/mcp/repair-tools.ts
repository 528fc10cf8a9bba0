import { applyFix, type FixSelection, previewIssue, ruleFilter, uncoveredBy } from '../app/fix.js'
import { lintBoard, type Workspace, warningsOf } from '../app/workspace.js'
import { undo as undoLastRun } from '../app/write.js'
import { invalidInput } from '../errors.js'
import { type Call, shellWordsOf } from '../report/calls.js'
import { outcomeText } from '../report/fixes.js'
import { lintText } from '../report/issues.js'
import { optionsText } from '../report/preview.js'
import { undoText } from '../report/undo.js'
import { type Answer, defineTool, output } from './tool.js'

export const lint = defineTool({
  description:
    "The board's issues, each with its id and its safe fix or option keys. Live: the board is wrong now. Migration: clean-up.",
  parameters: {},
  readOnly: true,
  answer: (workspace) => issuesAnswer(workspace, undefined),
})

export const fix = defineTool({
  description:
    'Repair issues. safe applies every safe fix. id or rule with option applies that option. An id alone shows what its options would change.',
  parameters: {
    id: { type: 'string', description: 'an issue id, or a slug or code that only one issue has' },
    rule: { type: 'string', description: 'every issue with this code' },
    option: { type: 'string', description: 'an option key' },
    safe: { type: 'boolean' },
    dry_run: { type: 'boolean' },
  },
  answer(workspace, { id, rule, option, safe, dry_run: dryRun = false }) {
    if ([id, rule, safe || undefined].filter((given) => given !== undefined).length > 1)
      throw invalidInput('give one of id, rule and safe')
    if (option === undefined) {
      if (safe) return applied(workspace, { safe }, { command: 'fix', safe }, dryRun)
      if (id === undefined) return issuesAnswer(workspace, rule)
      const { issue, previews } = previewIssue(workspace, id)
      return { text: optionsText(issue, previews, output, {}) }
    }
    const call = { command: 'fix', id, rule, option }
    if (id !== undefined) return applied(workspace, { ids: [id], option }, call, dryRun)
    if (rule !== undefined) return applied(workspace, { rule, option }, call, dryRun)
    throw invalidInput('option needs an id or a rule')
  },
})

export const undo = defineTool({
  description: 'Take back the last write (new, set or fix), byte for byte.',
  parameters: {
    run: { type: 'integer', description: 'the number that your write returned; refused if a later one exists' },
    keep_changed: { type: 'boolean', description: 'leave files that changed since' },
  },
  async answer(workspace, { run, keep_changed: keepChanged }) {
    return { text: undoText(await undoLastRun(workspace, { run, keepChanged }).runAsync(), false, output) }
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

async function applied(workspace: Workspace, selection: FixSelection, call: Call, dryRun: boolean): Promise<Answer> {
  const { plan, run, warnings } = await applyFix(workspace, selection, {
    label: shellWordsOf(call).join(' '),
    dryRun,
  }).runAsync()
  const left = plan.after.issues
  const listed = 'safe' in selection ? left : uncoveredBy(plan)
  return { text: outcomeText({ plan, run, dryRun, call, left, listed }, output, {}), warnings }
}

export { explainRule, listRules } from '../app/explain.js'
export { defineRule } from '../app/own-rule.js'
export type { OwnRule, OwnRuleDefinition, RuleBoard, RuleCard, RuleFinding, RuleFix } from '../app/own-rule-types.js'
export type {
  BoardCard,
  Category,
  FileChange,
  FileJson as FileExplanation,
  Health,
  IssueJson as Issue,
  LintJson as LintResult,
  PreviewJson as IssuePreview,
  RuleDocsJson as RuleExplanation,
  RuleJson as RuleSummary,
  UndoJson as UndoResult,
} from '../contract.js'
export { type ErrorCode, TaskLintError } from '../errors.js'
export { applyFixes, applyFixesAsync, planFixes, previewFix, undo, undoAsync, undoFixes } from './fix.js'
export { buildBoard, explainFile, lint } from './lint.js'
export type { ApplyResult, BoardOptions, BoardResult, FixChoice, FixPlan, UndoOptions } from './types.js'

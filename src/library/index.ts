export { defineRule } from '../app/own-rule.js'
export type { OwnRule, OwnRuleDefinition, RuleBoard, RuleCard, RuleFinding, RuleFix } from '../app/own-rule-types.js'
export type {
  BoardCard,
  BriefJson as Brief,
  CardUpdate,
  Category,
  CreateJson as CreateResult,
  FileChange,
  FileJson as FileExplanation,
  Health,
  IssueJson as Issue,
  LintJson as LintResult,
  ListJson as CardList,
  ListQuery,
  NewCard,
  PreviewJson as IssuePreview,
  RuleDocsJson as RuleExplanation,
  RuleJson as RuleSummary,
  ShowJson as CardDetails,
  TaskCard,
  UndoJson as UndoResult,
  UpdateJson as UpdateResult,
} from '../contract.js'
export { type ErrorCode, TaskLintError } from '../errors.js'
export { type ChangeIssue, type ChangeLintResult, type ChangeOptions, lintChange } from './change.js'
export { explainFile, explainRule, listRules } from './explain.js'
export { applyFixes, applyFixesAsync, planFixes, previewFix, undo, undoAsync, undoFixes } from './fix.js'
export { type InitOptions, type InitResult, initBoard } from './init.js'
export { buildBoard, lint } from './lint.js'
export { brief, createCard, createCardAsync, listCards, showCard, updateCards, updateCardsAsync } from './tasks.js'
export type { ApplyResult, BoardOptions, BoardResult, FixChoice, FixPlan, UndoOptions, WriteOptions } from './types.js'

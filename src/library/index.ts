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
export type { ImportJson as ImportResult, SkippedTask } from '../import/contract.js'
export type { LogEvent, LogJson as Log } from '../log/contract.js'
export type { AbortJson as AbortResult, MergeJson as MergeResult } from '../merge/contract.js'
export type { ReceivedCard, SyncJson as SyncResult } from '../sync/contract.js'
export type {
  BriefJson as Brief,
  ClaimJson as ClaimResult,
  CreateJson as CreateResult,
  InboxJson as Inbox,
  ListJson as CardList,
  NewsItem,
  ReportJson as Report,
  ShowJson as CardDetails,
  TaskCard,
  UpdateJson as UpdateResult,
  WaitJson as WaitResult,
} from '../tasks/contract.js'
export { applyFixes, applyFixesAsync, planFixes, previewFix, undo, undoAsync } from './fix.js'
export { type ImportSource, importBoard, importBoardAsync } from './import.js'
export { type InitOptions, type InitResult, initBoard } from './init.js'
export {
  buildBoard,
  type ChangeIssue,
  type ChangeLintResult,
  type ChangeOptions,
  explainFile,
  explainRule,
  lint,
  lintChange,
  listRules,
} from './lint.js'
export { abortMerge, abortMergeAsync, finishMerge, finishMergeAsync, mergeBranch, mergeBranchAsync } from './merge.js'
export { syncBoard, syncBoardAsync } from './sync.js'
export {
  askOnCard,
  askOnCardAsync,
  brief,
  buildReport,
  type CardsToFinish,
  type CardUpdate,
  type Claim,
  claimCard,
  claimCardAsync,
  createCard,
  createCardAsync,
  finishCards,
  finishCardsAsync,
  type HandIn,
  type ListQuery,
  type LogQuery,
  listCards,
  type NewCard,
  type Question,
  type Release,
  type Reply,
  type ReportQuery,
  readInbox,
  readLog,
  releaseCard,
  releaseCardAsync,
  replyOnCard,
  replyOnCardAsync,
  showCard,
  submitCard,
  submitCardAsync,
  updateCards,
  updateCardsAsync,
} from './tasks.js'
export type { ApplyResult, BoardOptions, BoardResult, FixChoice, FixPlan, UndoOptions, WriteOptions } from './types.js'

// Where the engine meets the presets and the configuration.

import recommended from '../presets/recommended.js'
import strict from '../presets/strict.js'
import cardLost from '../rules/card-lost.js'
import mergeMisplaced from '../rules/merge-misplaced.js'
import { Board } from './board/board.js'
import { type History, overwrittenCards } from './board/history.js'
import { type Config, DEFAULT_CONFIG, readConfig } from './config/config.js'
import type { PresetName } from './contract.js'
import { checkBoard, type Linter, type Report, withIssuesOf } from './engine/check-board.js'
import { type Departures, findDepartures, withLostIssues } from './engine/lost.js'
import type { Example, ExampleFiles, Preset, Rule } from './engine/rule.js'
import { findDropped } from './merge/dropped.js'
import { type Files, fileOf } from './merge/files.js'
import { findMisplaced, type Merge, type Misplaced } from './merge/misplaced.js'
import { findMisplacedWrites } from './merge/misplaced-writes.js'
import { mapThree } from './merge/three-way.js'
import { documentsOf, type Snapshot, withFiles } from './snapshot/snapshot.js'
import { unique } from './text/collect.js'

export const PRESETS: Readonly<Record<PresetName, Preset>> = { recommended, strict }
/** These need commits, which remark has not, so they are in no preset's list and count as part of each. */
const CHANGE_RULES: readonly Rule[] = [cardLost, mergeMisplaced]
export const RULES: readonly Rule[] = [...strict.plugins, ...CHANGE_RULES]

export interface LinterOptions {
  /** An ISO date. */
  readonly today: string
  /** Overrides the configuration's. */
  readonly preset?: PresetName | undefined
  /** Rules of the caller's own, run after the preset's. */
  readonly rules?: readonly Rule[] | undefined
  /** Of a board on disk. */
  readonly history?: History | undefined
}

/** The preset's rules, plus those that the configuration gives a level, less those that it turns off. */
export function enabledRules(
  config: Config,
  { preset = config.preset, rules = [] }: Omit<LinterOptions, 'today'> = {},
): Rule[] {
  const chosen = new Set([...PRESETS[preset].plugins, ...CHANGE_RULES, ...rules])
  return unique([...RULES, ...rules]).filter((rule) => {
    const level = config.levels.get(rule.code)
    return level ? level !== 'off' : chosen.has(rule)
  })
}

export function configOf(snapshot: Snapshot, ownRules: readonly Rule[] = []): Config {
  return readConfig(
    snapshot,
    [...RULES, ...ownRules].map((rule) => rule.code),
  )
}

export function createLinter(options: LinterOptions): Linter {
  const lint: Linter = (snapshot, config = configOf(snapshot, options.rules), only, archived) => {
    const board = new Board(snapshot, config, options.today, options.history)
    const lost = Array.from(board.once(overwrittenCards), ([path, card]) => ({ path, card }))
    const report = withLostIssues(checkBoard(board, enabledRules(config, options), only, archived), lost, cardLost)
    return withMisplaced(report, findMisplacedWrites(board, only && board.cards.filter(only)))
  }
  return Object.assign(lint, { isBuiltIn: !options.rules?.length })
}

/** What became of the cards of these bases, and the report with the issues of those that are lost. */
export function checkDepartures(head: Report, bases: readonly Snapshot[]): Departures & { report: Report } {
  const departures = findDepartures(head.board, bases)
  return { ...departures, report: withLostIssues(head, departures.lost, cardLost) }
}

/** The report, with the issues of what these merges have dropped, or put in the wrong place. */
export function checkMerges(head: Report, merges: readonly Merge[]): Report {
  const dropped = new Map(merges.flatMap((merge) => findDropped(merge, head.board)).map((one) => [one.path, one]))
  return withMisplaced(
    withLostIssues(head, [...dropped.values()], cardLost),
    merges.flatMap((merge) => findMisplaced(merge, head.board)),
  )
}

function withMisplaced(head: Report, found: readonly Misplaced[]): Report {
  const { board } = head
  const byPath = new Map(found.map((one) => [one.card.path, one]))
  return withIssuesOf(
    head,
    mergeMisplaced,
    Array.from(byPath, ([path, misplaced]) => [path, { board, card: misplaced.card, misplaced }]),
  )
}

export function presetOf(rule: Rule): PresetName {
  return CHANGE_RULES.includes(rule) || recommended.plugins.includes(rule) ? 'recommended' : 'strict'
}

/** What a rule's examples are linted with: the default preset and the rule itself, on a fixed day. */
export function exampleLinter(rule: Rule, example: Example | undefined = rule.examples()[0]): Linter {
  const lint = createLinter({ today: '2026-04-01' })
  const config = { ...DEFAULT_CONFIG, levels: new Map(presetOf(rule) === 'strict' ? [[rule.code, rule.category]] : []) }
  const bases = rule.exampleBase ? [withFiles(undefined, documentsOf(rule.exampleBase))] : []
  const filesOf = (files: ExampleFiles): Files =>
    new Map(Array.from(documentsOf(files), ([path, document]) => [path, fileOf(document)]))
  const merges = example?.merge ? [mapThree(example.merge, filesOf)] : []
  return (snapshot) => checkDepartures(checkMerges(lint(snapshot, config), merges), bases).report
}

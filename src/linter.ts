// Where the engine meets the presets and the configuration.

import recommended from '../presets/recommended.js'
import strict from '../presets/strict.js'
import cardLost from '../rules/card-lost.js'
import { Board } from './board/board.js'
import { type History, overwrittenCards } from './board/history.js'
import { type Config, DEFAULT_CONFIG, readConfig } from './config/config.js'
import type { PresetName } from './contract.js'
import { checkBoard, type Linter, type Report } from './engine/check-board.js'
import { type Departures, findDepartures, withLostIssues } from './engine/lost.js'
import type { Preset, Rule } from './engine/rule.js'
import { documentsOf, type Snapshot, withFiles } from './snapshot/snapshot.js'
import { unique } from './text/collect.js'

export const PRESETS: Readonly<Record<PresetName, Preset>> = { recommended, strict }
/** `card-lost` needs a base, which remark has not, so it is in no preset's list and counts as part of each. */
export const RULES: readonly Rule[] = [...strict.plugins, cardLost]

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
  const chosen = new Set([...PRESETS[preset].plugins, cardLost, ...rules])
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
  return (snapshot, config = configOf(snapshot, options.rules), only, archived) => {
    const board = new Board(snapshot, config, options.today, options.history)
    const lost = Array.from(board.once(overwrittenCards), ([path, card]) => ({ path, card }))
    return withLostIssues(checkBoard(board, enabledRules(config, options), only, archived), lost, cardLost)
  }
}

/** What became of the cards of these bases, and the report with the issues of those that are lost. */
export function checkDepartures(head: Report, bases: readonly Snapshot[]): Departures & { report: Report } {
  const departures = findDepartures(head.board, bases)
  return { ...departures, report: withLostIssues(head, departures.lost, cardLost) }
}

export function presetOf(rule: Rule): PresetName {
  return rule === cardLost || recommended.plugins.includes(rule) ? 'recommended' : 'strict'
}

/** What a rule's examples are linted with: the default preset and the rule itself, on a fixed day. */
export function exampleLinter(rule: Rule): Linter {
  const lint = createLinter({ today: '2026-04-01' })
  const config = { ...DEFAULT_CONFIG, levels: new Map(presetOf(rule) === 'strict' ? [[rule.code, rule.category]] : []) }
  const bases = rule.exampleBase ? [withFiles(undefined, documentsOf(rule.exampleBase))] : []
  return (snapshot) => checkDepartures(lint(snapshot, config), bases).report
}

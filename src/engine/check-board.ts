import { unified } from 'unified'
import { VFile } from 'vfile'
import { archivedCardsToCheck } from '../board/archived.js'
import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { COLLECTIONS } from '../card/format.js'
import type { Config } from '../config/config.js'
import type { Snapshot } from '../snapshot/snapshot.js'
import { cached } from '../text/collect.js'
import { type Issue, isLive } from './issue.js'
import { issueOf } from './plugin.js'
import { type Context, type Rule, type Scope, scopeOf } from './rule.js'

export interface Report {
  readonly board: Board
  /** Live issues first; then in the order of their targets, and of the rules. */
  readonly issues: readonly Issue[]
}

/** The cards to check. The whole board is read regardless. */
export type Selection = (card: Card) => boolean

export interface Linter {
  /** Lints a snapshot, by its own configuration unless given another. `archived` has more paths in the archive to check. */
  (snapshot: Snapshot, config?: Config, only?: Selection, archived?: readonly string[]): Report
  /** Whether it has no rule of the caller's own, which might look at any file. */
  readonly isBuiltIn?: boolean
}

/** Runs the rules through unified, on one vfile for each card and each collection. */
export function checkBoard(
  board: Board,
  rules: readonly Rule[],
  only: Selection = () => true,
  archived: readonly string[] = [],
): Report {
  const processors = new Map<Scope, ReturnType<typeof unified>>()
  const processorFor = (scope: Scope): ReturnType<typeof unified> =>
    unified().use(rules.filter((rule) => rule.scope === scope))
  const issues: Issue[] = []

  function check(path: string, value: string, context: Context): void {
    // Set one by one, which takes a third of the time that the constructor's options do.
    const file = new VFile()
    file.history = [path]
    file.value = value
    file.data = { ouroTaskLint: context }
    // An empty tree: parsing a card costs more than all the rules together, so a rule asks the card for its own.
    cached(processors, scopeOf(context), processorFor).runSync({ type: 'root' }, file)
    for (const message of file.messages) {
      const issue = issueOf(message)
      if (issue) issues.push(issue)
    }
  }

  for (const card of [...board.rootCards, ...board.cards, ...archivedCardsToCheck(board, archived)].filter(only))
    check(card.path, card.document.text, { board, card })
  for (const collection of COLLECTIONS) check(collection, '', { board, collection })
  return { board, issues: [...issues.filter(isLive), ...issues.filter((issue) => !isLive(issue))] }
}

/** The report, with what one more rule finds in these contexts first, in place of the other issues of those files. */
export function withIssuesOf(report: Report, rule: Rule, files: readonly (readonly [path: string, Context])[]): Report {
  if (files.length === 0) return report
  const processor = unified().use(rule)
  const added = files.flatMap(([path, context]) => {
    const file = new VFile({ history: [path], data: { ouroTaskLint: context } })
    processor.runSync({ type: 'root' }, file)
    return file.messages.flatMap((message) => issueOf(message) ?? [])
  })
  const targets = new Set(added.map((issue) => issue.target))
  const issues = [...added, ...report.issues.filter((issue) => !targets.has(issue.target))]
  return { ...report, issues: [...issues.filter(isLive), ...issues.filter((issue) => !isLive(issue))] }
}

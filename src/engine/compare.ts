// What a change did to the board. The hook, `--since` and the Action all block by this one test.

import type { Card } from '../board/card.js'
import type { BaselineStatus } from '../contract.js'
import { groupBy } from '../text/collect.js'
import { type Issue, isLive } from './issue.js'
import { findRenames } from './renames.js'
import type { Report, Selection } from './run.js'

/** Has every issue of the changed board. */
export type Baseline = ReadonlyMap<Issue, BaselineStatus>

/** `bases` holds one report for each parent; a first commit has none. */
export function compare(head: Report, bases: readonly Report[]): Baseline {
  const parents = bases.map((base) => new Parent(base, head))
  const cards = new Map(head.board.cards.map((card) => [card.path, card]))
  const counts = groupBy(head.issues, (issue) => issue.target)

  // Whoever edits a card that is off the board must mend it, or at least get closer.
  const isNeglected = (card: Card | undefined): boolean =>
    card !== undefined &&
    !card.onBoard &&
    parents.every((parent) => parent.isNoBetter(card, counts.get(card.path)?.length ?? 0))

  const baseline = head.issues.map((issue): [Issue, BaselineStatus] => {
    const isNew = !fingerprintsOf(issue).every((fingerprint) =>
      parents.some((parent) => parent.had(fingerprint, issue)),
    )
    return [issue, { new: isNew, blocking: isLive(issue) && (isNew || isNeglected(cards.get(issue.target))) }]
  })
  return new Map(baseline)
}

/** The cards of a base that bear on the standing of these issues: their own, and any that may have been renamed. */
export function cardsToCompare({ board }: Report, issues: readonly Issue[]): Selection | undefined {
  // An old knot may have been reported on any card.
  if (issues.some((issue) => issue.links)) return undefined
  const targets = new Set(issues.map((issue) => issue.target))
  const remaining = new Set(board.cards.map((card) => card.path))
  return ({ path }) => targets.has(path) || !remaining.has(path)
}

/** The base's issues that are gone. */
export function fixedSince(base: Report, head: Report): Issue[] {
  return new Parent(base, head).issuesNotIn(head)
}

/** What identifies an issue across a change. A knot is its links: it is old if each of them was in a knot before. */
function fingerprintsOf(issue: Issue, pathNow: (path: string) => string = (path) => path): string[] {
  const places = issue.links ?? [[issue.target]]
  return places.map((paths) => [issue.code, issue.subject, ...paths.map(pathNow)].join('\0'))
}

/** One base, with its paths brought up to date. */
class Parent {
  readonly #pathNow: (path: string) => string
  readonly #fingerprints = new Map<string, Issue>()
  readonly #cards: ReadonlyMap<string, Card>
  readonly #issues: ReadonlyMap<string, Issue[]>

  constructor(
    private readonly base: Report,
    head: Report,
  ) {
    const renames = findRenames(base.board, head.board)
    this.#pathNow = (path) => renames.get(path) ?? path
    for (const issue of base.issues)
      for (const fingerprint of fingerprintsOf(issue, this.#pathNow)) this.#fingerprints.set(fingerprint, issue)
    this.#cards = new Map(base.board.cards.map((card) => [this.#pathNow(card.path), card]))
    this.#issues = groupBy(base.issues, (issue) => this.#pathNow(issue.target))
  }

  /** An issue that was mere clean-up and is live now counts as new. */
  had(fingerprint: string, issue: Issue): boolean {
    const old = this.#fingerprints.get(fingerprint)
    return old !== undefined && (isLive(old) || !isLive(issue))
  }

  /** Whether the card was edited and has no fewer issues for it. Line ends are git's doing, not an edit. */
  isNoBetter(card: Card, issueCount: number): boolean {
    const before = this.#cards.get(card.path)
    if (!before) return true
    const edited = before.document.text.replaceAll('\r\n', '\n') !== card.document.text.replaceAll('\r\n', '\n')
    return edited && issueCount >= (this.#issues.get(card.path)?.length ?? 0)
  }

  issuesNotIn(head: Report): Issue[] {
    const remaining = new Set(head.issues.flatMap((issue) => fingerprintsOf(issue)))
    return this.base.issues.filter(
      (issue) => !fingerprintsOf(issue, this.#pathNow).some((fingerprint) => remaining.has(fingerprint)),
    )
  }
}

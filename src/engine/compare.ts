// Which issues a change has added, and which of them block it.

import type { Card } from '../board/card.js'
import { stemOf } from '../board/names.js'
import type { BaselineStatus } from '../contract.js'
import { groupBy } from '../text/collect.js'
import { nameOf } from '../text/paths.js'
import type { Report, Selection } from './check-board.js'
import { type Issue, isLive } from './issue.js'
import { renamesBetween, textWithoutLinks } from './renames.js'

/** The status of the changed board's issues. */
export type Baseline = ReadonlyMap<Issue, BaselineStatus>

type Renames = ReadonlyMap<string, string>

/**
 * `bases` holds one report for each parent; a first commit has none. The issues in `uncovered` count as old too: a
 * base had them, hidden behind another.
 */
export function compare(head: Report, bases: readonly Report[], uncovered: readonly Report[] = []): Baseline {
  const parents = bases.map((base) => new Parent(base, head))
  const sources = [...parents, ...uncovered.map((report) => new Parent(report, head))]
  const offBoard = new Map(head.board.cards.filter((card) => !card.onBoard).map((card) => [card.path, card]))
  const counts = groupBy(head.issues, (issue) => issue.target)

  // Whoever edits a card that is off the board must fix at least one of its issues.
  const isEditedWithoutFix = (card: Card | undefined): boolean =>
    card !== undefined && parents.every((parent) => parent.isNoBetter(card, counts.get(card.path)?.length ?? 0))

  const baseline = head.issues.map((issue): [Issue, BaselineStatus] => {
    const isNew = !fingerprintsOf(issue).every((fingerprint) =>
      sources.some((source) => source.had(fingerprint, issue)),
    )
    return [issue, { new: isNew, blocking: isLive(issue) && (isNew || isEditedWithoutFix(offBoard.get(issue.target))) }]
  })
  return new Map(baseline)
}

/** The cards of a base that bear on the status of these issues: their own, and any that may have been renamed. */
export function cardsToCompare({ board }: Report, issues: readonly Issue[]): Selection | undefined {
  // An old cycle may have been reported on any card.
  if (issues.some((issue) => issue.links)) return undefined
  const targets = new Set(issues.map((issue) => issue.target))
  const remaining = new Set(board.cards.map((card) => card.path))
  return ({ path }) => targets.has(path) || !remaining.has(path)
}

/** The base's issues that are gone. */
export function fixedSince(base: Report, head: Report): Issue[] {
  return new Parent(base, head).issuesNotIn(head)
}

/** What identifies an issue across a change. A cycle is its links: it is old if each of them was in a cycle before. */
function fingerprintsOf(issue: Issue, paths?: Renames, subject = issue.subject): string[] {
  const places = issue.links ?? [[issue.target]]
  return places.map((place) => [issue.code, subject, ...place.map((path) => paths?.get(path) ?? path)].join('\0'))
}

/** One base, with its paths brought up to date. */
class Parent {
  readonly #paths: Renames
  /** A subject may be the stem or the path of another card. */
  readonly #subjects: Renames
  readonly #fingerprints = new Map<string, Issue>()
  readonly #issues: ReadonlyMap<string, Issue[]>
  #cards: ReadonlyMap<string, Card> | undefined

  constructor(
    private readonly base: Report,
    head: Report,
  ) {
    this.#paths = renamesBetween(base.board, head.board)
    const stems = Array.from(this.#paths, ([from, to]) => [stemOf(nameOf(from)), stemOf(nameOf(to))] as const)
    this.#subjects = new Map([...this.#paths, ...stems])
    for (const issue of base.issues)
      for (const fingerprint of this.#fingerprintsNow(issue)) this.#fingerprints.set(fingerprint, issue)
    this.#issues = groupBy(base.issues, (issue) => this.#pathNow(issue.target))
  }

  /** A migration issue that has become live counts as new. */
  had(fingerprint: string, issue: Issue): boolean {
    const old = this.#fingerprints.get(fingerprint)
    return old !== undefined && (isLive(old) || !isLive(issue))
  }

  /** Whether the card was edited and has no fewer issues. Links are left out, as another card's fix may change them. */
  isNoBetter(card: Card, issueCount: number): boolean {
    const { rootCards, cards } = this.base.board
    this.#cards ??= new Map([...rootCards, ...cards].map((old) => [this.#pathNow(old.path), old]))
    const before = this.#cards.get(card.path)
    if (!before) return true
    if (before.state !== 'ok' && before.state !== card.state) return false
    if (issueCount < (this.#issues.get(card.path)?.length ?? 0)) return false
    return before.document !== card.document && textWithoutLinks(before) !== textWithoutLinks(card)
  }

  issuesNotIn(head: Report): Issue[] {
    const remaining = new Set(head.issues.flatMap((issue) => fingerprintsOf(issue)))
    return this.base.issues.filter(
      (issue) => !this.#fingerprintsNow(issue).some((fingerprint) => remaining.has(fingerprint)),
    )
  }

  #pathNow(path: string): string {
    return this.#paths.get(path) ?? path
  }

  #fingerprintsNow(issue: Issue): string[] {
    const renamed = this.#subjects.get(issue.subject ?? '')
    return [...fingerprintsOf(issue, this.#paths), ...(renamed ? fingerprintsOf(issue, this.#paths, renamed) : [])]
  }
}

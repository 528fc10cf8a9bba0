import type { Card } from '../../board/card.js'
import { slugOf } from '../../board/names.js'
import type { LinkKey } from '../../card/format.js'
import type { Issue } from '../../engine/issue.js'
import { kindOf, walk } from '../../snapshot/snapshot.js'
import { ownCardOf } from '../../view/one-board.js'
import type { TaskView } from '../state.js'
import { archivedNear } from './archive.js'
import { findCard } from './find-card.js'
import { inWorkOrder } from './order.js'
import { linkedStems } from './relations.js'

/** The other end of a link; no card if the link is broken. */
export interface Related {
  readonly stem: string
  readonly card: Card | undefined
}

export interface CardDetails {
  readonly view: TaskView
  readonly card: Card
  /** Its file in this checkout, if there is one. Work files and issues are that one's. */
  readonly own: Card | undefined
  readonly parent: readonly Related[]
  readonly dependencies: readonly Related[]
  readonly children: readonly Related[]
  readonly dependants: readonly Related[]
  /** From its work directory; none if it has no such directory. */
  readonly files: readonly string[] | undefined
  readonly issues: readonly Issue[]
}

export function detailsOf(view: TaskView, issues: readonly Issue[], name: string): CardDetails {
  const { board } = view
  const card = findCard(board, name, 'read')
  const own = ownCardOf(view, card)
  const { snapshot } = view.own
  const { workDir } = own ?? card
  const others = [...board.cards, ...archivedNear(board, card)]
  // Resolving a link may read one more archived card, so links that cannot mean this one are ruled out first.
  const slug = slugOf(card.stem).toLowerCase()
  const mayName = (links: readonly string[] | undefined): boolean =>
    links?.some((link) => link.toLowerCase().includes(slug)) ?? true
  const linksFrom = (key: LinkKey): Related[] =>
    linkedStems(board, card, key).map((stem) => ({ stem, card: board.cardsWith(stem)[0] }))
  const linksTo = (key: LinkKey): Related[] =>
    inWorkOrder(
      board,
      others.filter((other) => mayName(other.plainLinks[key]) && linkedStems(board, other, key).includes(card.stem)),
    ).map((other) => ({ stem: other.stem, card: other }))
  const files = (): string[] =>
    [...walk(snapshot, workDir)]
      .flatMap(([path, kind]) => (kind === 'folder' ? [] : path.slice(workDir.length + 1)))
      .sort()
  return {
    view,
    card,
    own,
    parent: linksFrom('parent_task'),
    dependencies: linksFrom('depends_on'),
    children: linksTo('parent_task'),
    dependants: linksTo('depends_on'),
    files: kindOf(snapshot, workDir) === 'folder' ? files() : undefined,
    issues: issues.filter((issue) => own && isAbout(issue, own.path)),
  }
}

/** A cycle has one issue, on its first card, and is about all of them. */
export function isAbout(issue: Issue, path: string): boolean {
  return issue.target === path || (issue.links?.some((link) => link.includes(path)) ?? false)
}

// Which archived cards a change has to answer for.

import { isUnsettled } from '../board/archived.js'
import { archivedCardIn } from '../board/board.js'
import type { Card } from '../board/card.js'
import { isMarkdown } from '../board/names.js'
import { CARD_FOLDERS } from '../board/places.js'
import type { Frontmatter } from '../card/frontmatter.js'
import { kindOf, type Snapshot } from '../snapshot/snapshot.js'
import { join } from '../text/paths.js'
import { normalizedText } from './renames.js'

export interface ArchiveBase {
  readonly snapshot: Snapshot
  /** The archived files that may differ from the changed board's. */
  readonly archiveChanges?: readonly string[] | undefined
}

/** The paths of the unsettled archived cards that differ from every base. Putting a card away as it is, is allowed. */
export function touchedArchivedCards(head: Snapshot, bases: readonly ArchiveBase[]): string[] {
  const unsettled = (bases[0]?.archiveChanges ?? [])
    .flatMap((path) => archivedCardIn(head, path) ?? [])
    .filter(isUnsettled)
  if (unsettled.length === 0) return []
  const removed = new Set(bases.flatMap(({ snapshot }) => removedFrom(snapshot, head)).map(statusAndTitle))
  const isIn = ({ snapshot }: ArchiveBase, { path, document }: Card): boolean =>
    kindOf(snapshot, path) === 'file' &&
    normalizedText(snapshot.read(path)?.text ?? '') === normalizedText(document.text)
  const isPutAway = ({ state, path, frontmatter }: Card): boolean =>
    state !== 'conflicted' &&
    bases.every(({ snapshot }) => !kindOf(snapshot, path)) &&
    removed.has(statusAndTitle(frontmatter))
  return unsettled.filter((card) => !bases.some((base) => isIn(base, card)) && !isPutAway(card)).map(({ path }) => path)
}

function removedFrom(base: Snapshot, head: Snapshot): Frontmatter[] {
  return ['', ...CARD_FOLDERS].flatMap((folder) =>
    [...base.list(folder)].flatMap(([name, kind]) => {
      const isRemoved = kind === 'file' && isMarkdown(name) && !head.list(folder).has(name)
      return (isRemoved && base.read(join(folder, name))?.frontmatter) || []
    }),
  )
}

function statusAndTitle(frontmatter: Frontmatter): string {
  return `${frontmatter.intendedValue('status')}\n${frontmatter.intendedValue('title')}`
}

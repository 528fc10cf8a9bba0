// Which published cards have reached the default branch, and so need not be published any more.

import type { Card } from '../board/card.js'
import { cardAt, stemAt } from '../board/places.js'
import { Document } from '../card/document.js'
import { normalizedText } from '../engine/renames.js'
import { isSameCard, recordIn } from '../merge/identity.js'
import { groupBy } from '../text/collect.js'
import { isReadable } from '../view/merged-cards.js'
import { mergeWithoutMarkers } from '../view/settle.js'
import { hasWork, workOf } from '../view/work.js'
import { hasCards, type Layer, type Publication, stemsOf, withoutCards } from './published.js'

type CardText = readonly [path: string, text: string]

export interface Trunk {
  cardWith(stem: string): Card | undefined
  /** Each version that a later commit has given the card, whatever became of it after that. */
  versionsSince(commit: string | null, stem: string): readonly Card[]
  isNewSince(commit: string | null, stem: string): boolean
}

export function withoutReached(publication: Publication, trunk: Trunk): Publication {
  const { trunk: since } = publication
  // A later layer may take back what an earlier one did, which leaves the card as the default branch has it.
  const open = new Set<string>()
  const layers = publication.layers.map((layer): Layer => {
    const [before, after] = [layer.before, layer.after].map((files) => groupBy(files, ([path]) => stemAt(path)))
    const hasReached = (stem: string): boolean => {
      const [old, files] = [before?.get(stem)?.[0], after?.get(stem)]
      const there = trunk.cardWith(stem)
      // A deletion does not count against a card that has changed, and damage is no news for ever.
      if (!files) return (old !== undefined && !there) || trunk.versionsSince(since, stem).length > 0
      return files.every(
        (file) =>
          addsNothing(old, file, there) ||
          trunk.versionsSince(since, stem).some((version) => addsNothing(old, file, version)) ||
          // A card that was written by hand, and edited again before its commit, would show as a second card.
          (!old && there && !hasRecord(file) && trunk.isNewSince(since, stem)),
      )
    }
    const reached = new Set<string>()
    for (const stem of stemsOf(layer)) (!open.has(stem) && hasReached(stem) ? reached : open).add(stem)
    return withoutCards(layer, reached)
  })
  return { ...publication, layers: layers.filter(hasCards) }
}

function hasRecord([, text]: CardText): boolean {
  return recordIn(Document.fromText(text))?.id !== undefined
}

function addsNothing(before: CardText | undefined, [path, text]: CardText, there: Card | undefined): boolean {
  if (!isReadable(there)) return false
  const ours = there.document.text
  if (normalizedText(ours) === normalizedText(text)) return there.path === path
  const card = ours === before?.[1] ? undefined : cardAt(path, Document.fromText(text))
  if (!card || isSameCard(there.document, card.document) === false) return false
  if (before?.[1] === text && there.path !== path) return false
  // Only this version says where the work is, until its branch is merged.
  const work = workOf(there)
  if (work && hasWork(card.frontmatter, work) && !hasWork(there.frontmatter, work)) return false
  const merged = mergeWithoutMarkers({ base: before?.[1] ?? '', ours, theirs: text }, there.stem)
  const plain = (version: string): string => normalizedText(version.replace(/ \(copy\)$/gm, ''))
  return plain(merged) === plain(ours)
}

// What one place has changed, in a form that a cache can hold.

import { namesAnotherKind } from '../../board/history.js'
import { cardAt, stemAt } from '../../board/places.js'
import type { Document } from '../../card/document.js'
import { idOfCard } from '../../record/record.js'
import { groupBy } from '../../text/collect.js'
import { isReadable } from '../../view/merged-cards.js'
import { withRecordOf } from '../../view/own-edits.js'

export type CardFile = readonly [path: string, document: Document]

export interface Changes {
  readonly before: [path: string, text: string][]
  readonly after: [path: string, text: string][]
  /** The stems of the cards that cannot be read there. */
  readonly damaged: string[]
}

/** A damaged card counts as it was last readable. Files that are no cards are left out, unless all must be. */
export function changesOf(
  before: readonly CardFile[],
  after: readonly CardFile[],
  earlierVersions: (stem: string) => readonly CardFile[],
  areAllCards = false,
): Changes {
  const byStem = (files: readonly CardFile[]): Map<string, CardFile[]> => groupBy(files, ([path]) => stemAt(path))
  const isSound = (file: CardFile): boolean => isReadable(cardAt(...file))
  const [old, now] = [byStem(before.filter((file) => cardAt(...file))), byStem(after)]
  const changes: Changes = { before: [], after: [], damaged: [] }
  for (const stem of new Set([...old.keys(), ...now.keys()])) {
    const files = now.get(stem) ?? []
    const isDamaged = (file: CardFile): boolean =>
      !isSound(file) && (areAllCards || cardAt(...file) !== undefined || (old.has(stem) && !namesAnotherKind(file[1])))
    let sound = files.filter(isSound)
    if (files.some(isDamaged)) {
      changes.damaged.push(stem)
      if (sound.length === 0) sound = earlierVersions(stem).filter(isSound).slice(0, 1)
      if (sound.length === 0) continue
    }
    // An agent that writes the whole file anew often drops the record.
    const lost = old.get(stem)?.find(([, { frontmatter }]) => frontmatter && idOfCard(frontmatter))
    if (lost && sound.some(([, { frontmatter }]) => frontmatter && !idOfCard(frontmatter))) {
      const [, last] = earlierVersions(stem).find(([, { frontmatter }]) => frontmatter && idOfCard(frontmatter)) ?? lost
      sound = sound.map(([path, document]) => [path, withRecordOf(document, last)])
    }
    for (const [path, { text }] of old.get(stem) ?? []) changes.before.push([path, text])
    for (const [path, { text }] of sound) changes.after.push([path, text])
  }
  return changes
}

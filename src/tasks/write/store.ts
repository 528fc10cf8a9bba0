// A write starts from the merged card, and stores that with its change in this checkout. No other card is copied.

import { Board } from '../../board/board.js'
import type { Card } from '../../board/card.js'
import { slugOf } from '../../board/names.js'
import { cardAt } from '../../board/places.js'
import { Document } from '../../card/document.js'
import { LINK_KEYS } from '../../card/known-fields.js'
import { ownerOf } from '../../merge/misplaced-writes.js'
import { type EditedCard, editAndMove, Relocation } from '../../moves/relocation.js'
import { type Author, asCopy, isAway, withWrite } from '../../record/append.js'
import { idOfStem, isUniqueId, recordOf } from '../../record/record.js'
import { Draft } from '../../snapshot/draft.js'
import { type Edit, Refusal } from '../../snapshot/edits.js'
import { kindOf } from '../../snapshot/snapshot.js'
import { unique } from '../../text/collect.js'
import { ownCardOf } from '../../view/one-board.js'
import { editorsAmong } from '../../view/own-edits.js'
import { whereOf } from '../read/elsewhere.js'
import { linkedStems } from '../read/relations.js'
import { withoutOthersEdits } from './others-edits.js'
import type { ValueContext } from './values.js'

export interface CardChange extends EditedCard {
  /** The fields that it gives a line even if they keep their values. */
  readonly restated: readonly string[]
  /** For a hand-in, the commit that has its work. */
  readonly commit?: string | undefined
}

export function authorOf({ who, now }: ValueContext): Author {
  return { by: who(), at: new Date(now.time).toISOString().replace(/\.\d+/, ''), nonce: now.nonce }
}

export interface Stored {
  readonly draft: Draft
  /** Where each card ends up. */
  readonly paths: string[]
  /** How many of the first steps only bring the merged cards here. */
  readonly copies: number
}

/** A card that does not change is left alone, wherever it is. `others` are brought here too, as they are. */
export function storeChanges(context: ValueContext, changes: readonly CardChange[], others: readonly Card[]): Stored {
  const { own } = context
  const changed = changes.filter(
    ({ card, text, folder, restated }) =>
      text !== card.document.text || folder !== card.place.folder || restated.length > 0,
  )
  const filters = new Map(changed.map(({ card, text }) => [card, withoutOthersEdits(context, card, text)]))
  const stored = (card: Card, text = card.document.text): string => filters.get(card)?.(text) ?? text
  const draft = copyHere(context, unique([...changed.map(({ card }) => card), ...others]), stored)
  const copies = draft.steps.length
  const board = copies === 0 ? own : new Board(draft, own.config, own.today)
  const here = changed.map((change) => ({
    ...change,
    text: stored(change.card, change.text),
    card: cardOn(board, change.card),
  }))
  const edited = editAndMove(board, here, (text, at) => {
    const { card, restated, commit } = here[at] as CardChange
    const seen = isCopyOfAnother(context.board, card) ? undefined : card.frontmatter
    const away = linksAway(context, card.path, text).filter((stem) => !seen || !isAway(seen, stem))
    const editors = editorsAmong(context.merged.get(card.stem)?.versions ?? [])
    return withWrite(text, { ...authorOf(context), stem: card.stem, seen, restated, away, commit, editors })
  })
  const paths = changes.map((change) => edited.paths[changed.indexOf(change)] ?? change.card.path)
  if (copies === 0) return { draft: edited.draft, paths, copies }
  const both = new Draft(own.snapshot)
  for (const step of [...draft.steps, ...edited.draft.steps]) both.take(step)
  return { draft: both, paths, copies }
}

/** Copying a linked card would make a conflict on it. The record says instead that the link is good, for this lint. */
export function linksAway({ board, own }: ValueContext, path: string, text: string): string[] {
  const card = board === own ? undefined : cardAt(path, Document.fromText(text))
  const stems = card ? LINK_KEYS.flatMap((key) => linkedStems(board, card, key)) : []
  return stems.filter((stem) => board.has(stem) && !own.has(stem))
}

/** Each card as the merged board has it, and where: its work directory and the links to it follow. */
function copyHere(context: ValueContext, cards: readonly Card[], stored: (card: Card) => string): Draft {
  const copies = cards.flatMap((card) => {
    const own = ownCardOf(context, card)
    const document = Document.fromText(stored(card))
    return own?.path === card.path && own.document.equals(document) ? [] : { card, own, document }
  })
  for (const { card, own } of copies) if (!own) refuseIfIgnoredThere(context, card)
  const relocation = new Relocation(context.own)
  const moved = copies.flatMap(({ card, own }) =>
    own && own.path !== card.path ? relocation.moveCard(own, card.place.folder, card.stem) : [],
  )
  const writes = copies.map(({ card: { path, stem, frontmatter }, own, document }): Edit => {
    const text = asCopy(
      document.frontmatter ?? frontmatter,
      own?.frontmatter,
      stem,
      linksAway(context, path, document.text),
      editorsAmong(context.merged.get(stem)?.versions ?? []),
    )
    return { kind: 'write', path, text }
  })
  const draft = new Draft(context.own.snapshot).apply(moved.length > 0 ? relocation.edits() : [])
  const isTaken = ({ card, own }: (typeof copies)[number]): boolean =>
    own ? own.path !== card.path && !moved.includes(card.path) : kindOf(draft, card.path) !== undefined
  const taken = copies.find(isTaken)?.card
  if (taken) throw new Refusal(`another card has the stem ${taken.stem} here; merge the branches first`)
  return draft.apply(writes)
}

/** This checkout's patterns may differ, and its next commit would then have a private card. */
function refuseIfIgnoredThere({ merged, parallel }: ValueContext, { stem, path }: Card): void {
  const { isIgnored, here } = parallel
  const versions = merged.get(stem)?.versions ?? []
  const there = versions.find(({ place: { root, isUncommitted } }) => isUncommitted && root && isIgnored(root, path))
  if (there && here.root && !isIgnored(here.root, path))
    throw new Refusal(
      `git ignores ${slugOf(stem)} ${whereOf(there.place)}, and would not ignore its copy here; write to it there, or ignore it here too`,
    )
}

function cardOn(board: Board, { stem, path }: Card): Card {
  return [...board.cardsWith(stem), ...board.rootCards].find((card) => card.path === path) as Card
}

/** People copy a card's file to start another. That one begins a record of its own. */
function isCopyOfAnother(board: Board, card: Card): boolean {
  const { id } = recordOf(card.frontmatter)
  return isUniqueId(id) && !id.startsWith(idOfStem(card.stem)) && ownerOf(board, id, card) !== undefined
}

// What git's own merge has put in the wrong place without a conflict, as it goes by paths and similarity.

import { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { cardPathsOf, isCardPath, stemAt } from '../board/places.js'
import type { Side } from '../card/conflicts.js'
import type { Document } from '../card/document.js'
import { mentionsOf } from '../moves/referrers.js'
import { type Line, parseLine } from '../record/line.js'
import { isUniqueId } from '../record/record.js'
import { kindOf } from '../snapshot/snapshot.js'
import { append, type Group, groupBy, unique } from '../text/collect.js'
import { type File, type Files, isCard, isSameFile, snapshotOfFiles } from './files.js'
import { isSameCard, recordIn } from './identity.js'
import { type CardPaths, matchCards } from './match-cards.js'
import type { SharedVersions } from './place-cards.js'
import { opposite, SIDES, type Three } from './three-way.js'

export interface Merge extends Three<Files> {
  /** Its commit. There is none while it is in progress. */
  readonly result?: Files | undefined
  readonly sharedVersions?: SharedVersions
}

/** `card` is where it is now. */
export type Misplaced = { readonly card: Card } & (
  | {
      /** An edit of the card at `from`, which the other side had moved or deleted. */
      readonly kind: 'edit'
      readonly from: string
      readonly base: string
      readonly edited: string
      /** The text of `card` before the merge. */
      readonly own: string
      /** The edited card, if it is still there. */
      readonly owner: Card | undefined
    }
  | {
      /** The other side's card with the same stem, in another folder. `linkers` are the stems that mean `card`. */
      readonly kind: 'stem'
      readonly other: Card
      linkers(): ReadonlySet<string>
      /** A version that both have had, if they are one card. */
      readonly base: string | undefined
    }
  | {
      /** `card` is a copy that git has left where it was, as it did not see that the other side had moved it. */
      readonly kind: 'copy'
      readonly moved: Card
      readonly texts: Three<string>
    }
  | {
      /** Writes whose lines name `owner`, or a card that is gone. */
      readonly kind: 'writes'
      readonly lines: readonly Line[]
      readonly owner: Card | undefined
    }
  | {
      /** New links of `card` to a stem that the other side has given to another card. They mean the one now at `to`. */
      readonly kind: 'links'
      readonly stem: string
      readonly to: string
    }
  | {
      /** Work files, in the folder that the card has left. */
      readonly kind: 'files'
      readonly folder: string
    }
)

/** The lines that an edit has added; or, if it has added none, those that it has removed. */
interface Edit {
  readonly paths: CardPaths
  readonly signs: readonly string[]
}

export function findMisplaced(merge: Merge, board: Board): Misplaced[] {
  const { old, added } = matchCards(merge)
  const edits = SIDES.flatMap((side) => misplacedEdits(merge, board, side, old, added[side]))
  const links = SIDES.flatMap((side) => divertedLinks(merge, board, side, old, added))
  if (merge.result) return [...edits, ...links]
  // Once committed, these are migration issues of their own.
  return [
    ...edits,
    ...links,
    ...leftCopies(merge, board, old),
    ...sharedStems(merge, board, old, added),
    ...renumberedCopies(merge, board, added),
    ...strandedFiles(merge, board, old),
  ]
}

/** `mover` has moved a card, and git has taken another of its files for that card. */
function misplacedEdits(
  merge: Merge,
  board: Board,
  mover: Side,
  old: readonly CardPaths[],
  added: ReadonlySet<string>,
): Misplaced[] {
  const editor = opposite(mover)
  const textAt = (version: keyof CardPaths, path: string | undefined): string =>
    merge[version].get(path ?? '')?.read().text ?? ''
  const cardNow = (path: string | undefined): Card | undefined => (path ? board.cardsWith(stemAt(path))[0] : undefined)
  const moved = old.filter((paths) => paths[mover] !== paths.base)

  const bySign = new Map<string, Group<Edit>>()
  for (const paths of moved) {
    const file = merge[editor].get(paths[editor] ?? '')
    if (!file || isSameFile(file, merge.base.get(paths.base ?? '')) || !isCard(paths.base ?? '', file)) continue
    const all = signsOf(textAt('base', paths.base), file.read().text)
    // A line of its record is on no other card by chance.
    const signs = [all.filter(isWrite), all.filter(isAddition)].find(({ length }) => length > 0) ?? all
    const owner = cardNow(paths[mover])
    const arrived = new Set(owner ? signsOf(textAt('base', paths.base), owner.document.text) : [])
    const merged = new Set(owner ? signsOf(textAt(mover, paths[mover]), owner.document.text) : [])
    // Where the card has got its edit, now or by a squash, a line that another card has too is that card's own.
    if (!signs.some((sign) => merged.has(sign)) && !signs.every((sign) => arrived.has(sign)))
      for (const sign of signs) append(bySign, sign, { paths, signs })
  }
  if (bySign.size === 0) return []

  const taken = new Set<CardPaths>()
  const receivers = [
    ...moved,
    ...Array.from(added, (path): CardPaths => ({ base: undefined, ours: undefined, theirs: undefined, [mover]: path })),
  ]
  return receivers.flatMap((paths): Misplaced | [] => {
    const card = cardNow(paths[mover])
    if (card?.state !== 'ok') return []
    const own = textAt(mover, paths[mover])
    const committed =
      merge.result &&
      cardPathsOf(card.stem)
        .map((path) => merge.result?.get(path))
        .find(Boolean)
    const merged = new Set(signsOf(own, merge.result ? (committed?.read().text ?? own) : card.document.text))
    // After a squash, both sides have added the card.
    const edited = paths[editor] ?? cardPathsOf(card.stem).find((path) => merge[editor].has(path))
    const intended = new Set(
      edited ? signsOf(paths.base ? textAt('base', paths.base) : own, textAt(editor, edited)) : [],
    )
    const strays = new Set(signsOf(own, card.document.text).filter((sign) => merged.has(sign) && !intended.has(sign)))
    const edit = likeliest(strays, bySign, taken)
    if (!edit) return []
    taken.add(edit.paths)
    const from = edit.paths[editor] as string
    const texts = { base: textAt('base', edit.paths.base), edited: textAt(editor, from) }
    return { kind: 'edit', card, from, ...texts, own, owner: cardNow(edit.paths[mover]) }
  })
}

/** By the rarest of the lines: many cards may have got one priority. */
function likeliest(
  strays: ReadonlySet<string>,
  bySign: ReadonlyMap<string, Edit[]>,
  taken: ReadonlySet<CardPaths>,
): Edit | undefined {
  const groups = [...strays].map((sign) => bySign.get(sign) ?? []).sort((a, b) => a.length - b.length)
  for (const group of groups) {
    const free = group.filter(({ paths }) => !taken.has(paths))
    if (free[0]) return free.find(({ signs }) => signs.every((sign) => strays.has(sign))) ?? free[0]
  }
  return undefined
}

const isAddition = (sign: string): boolean => sign.startsWith('+')
const isWrite = (sign: string): boolean => sign.startsWith('+- ') && parseLine(sign.slice(3)) !== undefined

/** `+line` and `-line`. Every write changes `updated`, so that says nothing of whose edit it is. */
function signsOf(before: string, after: string): string[] {
  const [old, now] = [before, after].map(
    (text) => new Set(text.match(/\S.*/g)?.filter((line) => !line.startsWith('updated:'))),
  ) as [Set<string>, Set<string>]
  return [
    ...[...now].flatMap((line) => (old.has(line) ? [] : `+${line}`)),
    ...[...old].flatMap((line) => (now.has(line) ? [] : `-${line}`)),
  ]
}

/** `mover` has given a card a number, as another had its stem. */
function divertedLinks(
  merge: Merge,
  board: Board,
  mover: Side,
  old: readonly CardPaths[],
  added: Record<Side, ReadonlySet<string>>,
): Misplaced[] {
  const linker = opposite(mover)
  return old.flatMap(({ base = '', [mover]: moved, [linker]: unmoved }) => {
    const [stem, to] = [stemAt(base), stemAt(moved ?? base)]
    if (to === stem || stemAt(unmoved ?? '') !== stem || !board.has(stem) || !board.has(to)) return []
    const linkersIn = (files: Files): Set<string> =>
      new Set(
        mentionsOf(new Board(snapshotOfFiles(files), board.config, board.today), stem).map(({ card }) => card.path),
      )
    const [own, others] = [linkersIn(merge[linker]), linkersIn(merge[mover])]
    const stems = [
      ...old.flatMap((paths) =>
        own.has(paths[linker] ?? '') && !others.has(paths[mover] ?? '') ? (paths[mover] ?? []) : [],
      ),
      ...[...added[linker]].filter(
        (path) => own.has(path) && !cardPathsOf(stemAt(path)).some((one) => others.has(one)),
      ),
    ].map(stemAt)
    return unique(mentionsOf(board, stem).map(({ card }) => card))
      .filter((card) => card.state === 'ok' && stems.includes(card.stem))
      .map((card): Misplaced => ({ kind: 'links', card, stem, to }))
  })
}

function leftCopies(merge: Merge, board: Board, old: readonly CardPaths[]): Misplaced[] {
  return old.flatMap((paths): Misplaced | [] => {
    if (paths.ours === paths.theirs) return []
    const copies = board.cardsWith(stemAt(paths.base ?? ''))
    const [ours, theirs] = SIDES.map((side) => copies.find(({ path }) => path === paths[side]))
    const base = merge.base.get(paths.base ?? '')?.read().text
    if (ours?.state !== 'ok' || theirs?.state !== 'ok' || base === undefined) return []
    const [card, moved] = ours.path === paths.base ? [ours, theirs] : [theirs, ours]
    return { kind: 'copy', card, moved, texts: { base, ours: ours.document.text, theirs: theirs.document.text } }
  })
}

/** After a squash or a cherry-pick both sides have added the card, and a merge may have given it a number on one. */
function renumberedCopies(merge: Merge, board: Board, added: Record<Side, ReadonlySet<string>>): Misplaced[] {
  const keyOf = (document: Document): string | undefined => {
    const record = recordIn(document)
    return isUniqueId(record?.id) && record.valueOf('title') === record.recordedValue('title') ? record.id : undefined
  }
  const isNew = (path: string, side: Side): boolean =>
    !merge[opposite(side)].has(path) || added[opposite(side)].has(path)
  const paths = unique(
    SIDES.flatMap((side) => [...merge[side].keys()].filter((path) => isCardPath(path) && isNew(path, side))),
  )
  const cards = paths.flatMap((path) =>
    board.cardsWith(stemAt(path)).filter((card) => card.path === path && card.state === 'ok'),
  )
  return [...groupBy(cards, (card) => keyOf(card.document))].flatMap(([id, [moved, card]]): Misplaced | [] => {
    if (!id || !card || card.stem === moved.stem) return []
    const hadBoth = (side: Side): boolean =>
      [card, moved].every(({ path }) => merge[side].has(path) && keyOf((merge[side].get(path) as File).read()) === id)
    const texts = { base: '', ours: moved.document.text, theirs: card.document.text }
    return SIDES.some(hadBoth) ? [] : { kind: 'copy', card, moved, texts }
  })
}

function sharedStems(
  merge: Merge,
  board: Board,
  old: readonly CardPaths[],
  added: Record<Side, ReadonlySet<string>>,
): Misplaced[] {
  const newOn = (side: Side): string[] => [
    ...added[side],
    ...old.flatMap(({ base = '', [side]: path }) => (path && stemAt(path) !== stemAt(base) ? path : [])),
  ]
  const ours = groupBy(newOn('ours'), stemAt)
  return newOn('theirs').flatMap((path): Misplaced | [] => {
    const stem = stemAt(path)
    const [rival] = ours.get(stem) ?? []
    const [card, other] = [path, rival].map((one) => board.cardsWith(stem).find((found) => found.path === one))
    if (!card || !other || card === other) return []
    const linkers = (): Set<string> =>
      new Set(
        [...merge.theirs].flatMap(([one, file]) =>
          one.endsWith('.md') && file.read().text.includes(stem) ? stemAt(one) : [],
        ),
      )
    const isSame = isSameCard(card.document, other.document)
    const shared = (): string | undefined => merge.sharedVersions?.([stem]).get(stem)?.read().text
    const base = isSame === undefined ? shared() : isSame ? '' : undefined
    return { kind: 'stem', card, other, linkers, base }
  })
}

function strandedFiles(merge: Merge, board: Board, old: readonly CardPaths[]): Misplaced[] {
  return SIDES.flatMap((mover) => {
    const before = snapshotOfFiles(merge[mover])
    return old.flatMap(({ base = '', [mover]: to, [opposite(mover) as Side]: from }): Misplaced | [] => {
      const folder = base.slice(0, -'.md'.length)
      if (!to || to === base || from !== base || kindOf(board.snapshot, base)) return []
      const [card, another] = board.cardsWith(stemAt(to))
      const isLeft = kindOf(board.snapshot, folder) === 'folder' && !kindOf(before, folder)
      return isLeft && card?.path === to && !another ? { kind: 'files', card, folder } : []
    })
  })
}

// What can be done with a card that has conflict markers.

import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { type Conflict, type Side, takeSide } from '../card/conflicts.js'
import { Document } from '../card/document.js'
import { TRASH } from '../card/format.js'
import type { Fix, Options } from '../engine/issue.js'
import { Relocation } from '../moves/relocation.js'
import { withLines } from '../record/append.js'
import { type CardRecord, recordedLines } from '../record/record.js'
import type { Edit } from '../snapshot/edits.js'
import { kindOf } from '../snapshot/snapshot.js'
import { firstFree, join } from '../text/paths.js'
import { plural, quoted } from '../text/words.js'
import { mergeCard, withMarkers } from './card.js'
import { hasFirstStem, isSameCard, otherCardIn, recordIn, TWO_CARDS } from './identity.js'
import { resolutionsOf } from './markers.js'
import { opposite, SIDES } from './three-way.js'

export function conflictOptions(board: Board, card: Card, conflicts: readonly Conflict[]): Options {
  const [{ text }, first] = [card.document, conflicts[0] as Conflict]
  const isWholeFile = text.slice(0, first.start).trim() + text.slice(first.end) === ''
  return (
    (isWholeFile && wholeCardOptions(board, card, first)) ||
    twoCardsOptions(board, card, conflicts) ||
    hunkOptions(card, conflicts)
  )
}

function hunkOptions({ path, document: { text } }: Card, conflicts: readonly Conflict[]): Options {
  const marked = conflicts.filter(({ ours, theirs }) => ours.text || theirs.text)
  const [first] = marked
  if (!first) return [write('remove-markers', 'Remove the leftover markers', path, takeSide(text, conflicts))]
  const resolutions = resolutionsOf(text, conflicts)
  const known = resolutions?.hunks ?? []
  const [hunk = { ours: first.ours.text, theirs: first.theirs.text }] = known
  const count = known.length || marked.length
  const more = count > 1 ? `, and the same side of ${plural(count - 1, 'more hunk')}` : ''
  const choose = (side: Side): Fix => {
    const result = resolutions?.[side] ?? takeSide(text, conflicts, side)
    const title = result === resolutions?.both ? 'The same as keep-both' : `Keep ${describe(first, hunk, side)}${more}`
    return write(`keep-${side}`, title, path, result)
  }
  if (resolutions?.both === undefined) return [choose('ours'), choose('theirs')]
  return [
    write('keep-both', 'Keep the changes of both sides', path, resolutions.both),
    choose('theirs'),
    choose('ours'),
  ]
}

/** For the markers that the merge driver and `merge` put around a whole file. */
function wholeCardOptions(board: Board, card: Card, conflict: Conflict): Options | undefined {
  const { path, place, document } = card
  const textOf = (side: Side): string => takeSide(document.text, [conflict], side)
  const texts = { ours: conflict.ours.text, theirs: conflict.theirs.text }
  const keep = (side: Side): Fix => write(`keep-${side}`, `Keep ${describe(conflict, texts, side)}`, path, textOf(side))

  const deleter = SIDES.find((side) => texts[side] === '')
  if (deleter) {
    const restore = write(
      `keep-${opposite(deleter)}`,
      'Keep the card, as it was edited',
      path,
      textOf(opposite(deleter)),
    )
    const to = new Relocation(board).moveInto(path, join(TRASH, place.folder))
    const edits = (): Edit[] => [...restore.edits(), { kind: 'move', from: path, to }]
    return [restore, { key: `keep-${deleter}`, title: `Move it to ${TRASH}/, as it was deleted`, edits }]
  }
  const keepBoth = (title: string, side: Side, otherPath: string, otherText: () => string): Options => {
    const edits = (): Edit[] => [...keep(side).edits(), { kind: 'write', path: otherPath, text: otherText() }]
    return [{ key: 'keep-both', title, edits }, keep('theirs'), keep('ours')]
  }
  for (const side of SIDES) {
    const otherStem = otherCardIn(conflict[side].label)
    if (otherStem === undefined || otherStem.includes('/')) continue
    const [other] = board.cardsWith(otherStem)
    const versions = { base: conflict.base ?? '', ours: other?.document.text ?? textOf(side), theirs: textOf(side) }
    const otherPath = other?.path ?? join(place.folder, `${otherStem}.md`)
    return keepBoth(`Move the edit to ${otherStem}`, opposite(side), otherPath, () => withMarkers(mergeCard(versions)))
  }
  if (conflict.theirs.label !== TWO_CARDS.theirs) return undefined
  return [keepAsTwo(board, card, mapSides(textOf)), keep('theirs'), keep('ours')]
}

/** For git's own markers, where the records show that it has taken two cards for one. */
function twoCardsOptions(board: Board, card: Card, conflicts: readonly Conflict[]): Options | undefined {
  const { path, stem, document } = card
  const texts = mapSides((side) => takeSide(document.text, conflicts, side))
  const sides = mapSides((side) => Document.fromText(texts[side]))
  if (isSameCard(sides.ours, sides.theirs) !== false) return undefined
  const keep = (side: Side): Fix =>
    write(`keep-${side}`, `Keep ${describe(conflicts[0] as Conflict, texts, side)}`, path, texts[side])
  const [own, twin] = SIDES.filter((side) => hasFirstStem(sides[side], stem))
  if (!own || twin) return [keepAsTwo(board, card, texts), keep('theirs'), keep('ours')]
  // The other card's edits may stand outside the markers too. Its lines let `merge-misplaced` find them.
  const [record, other] = [sides[own], sides[opposite(own)]].map(recordIn) as [CardRecord, CardRecord]
  const text = withLines(record.frontmatter, record.lines, recordedLines(other.frontmatter))
  return [
    write('keep-both', "Keep this card, with another card's edits for merge-misplaced to move", path, text),
    keep('theirs'),
    keep('ours'),
  ]
}

function keepAsTwo(board: Board, { path, place, stem }: Card, texts: Readonly<Record<Side, string>>): Fix {
  const pathOf = (name: string): string => join(place.folder, `${name}.md`)
  const { name } = firstFree(stem, '.md', (one) => !board.has(one) && !kindOf(board.snapshot, pathOf(one)))
  return {
    key: 'keep-both',
    title: `Keep both cards, the second as ${name}; then merge makes its links follow`,
    edits: () => [
      { kind: 'write', path, text: texts.ours },
      { kind: 'write', path: pathOf(name), text: texts.theirs },
    ],
  }
}

function mapSides<Value>(of: (side: Side) => Value): Record<Side, Value> {
  return { ours: of('ours'), theirs: of('theirs') }
}

function write(key: string, title: string, path: string, text: string): Fix {
  return { key, title, edits: () => [{ kind: 'write', path, text }] }
}

function describe(conflict: Conflict, texts: Readonly<Record<Side, string>>, side: Side): string {
  const linesIn = (text: string): string[] => text.match(/\S.*/g) ?? []
  const other = new Set(linesIn(texts[opposite(side)]))
  const { label } = conflict[side]
  const own = linesIn(texts[side])
  const line = own.find((candidate) => !other.has(candidate)) ?? own[0]
  const name = label ? `the side of ${quoted(label)}` : `the ${side === 'ours' ? 'first' : 'second'} side`
  return `${name}: ${line === undefined ? 'nothing' : quoted(line)}`
}

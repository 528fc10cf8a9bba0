// The base for the merge of two bodies. git's may be older than what both sides have seen, or may not exist.

import { type ChecklistItem, noteText, type PlacedNote, readBody } from '../card/body.js'
import type { Side } from '../card/conflicts.js'
import { withoutChanges } from '../record/append.js'
import type { Change } from '../record/line.js'
import { BODY, bodyDigest, itemPart, NOTE, noteDigest, recorded, TICK, withoutNotes } from '../record/parts.js'
import { type Group, groupBy } from '../text/collect.js'
import { applySplices, replace } from '../text/splice.js'
import type { WriteOrder } from './order.js'
import { mergeText } from './text.js'
import { type Merged, opposite, SIDES, type Three } from './three-way.js'

export function mergeBodies(bodies: Three<string>, order: WriteOrder, lineBreak: string): Merged {
  if (!order.hasRecord || bodies.ours === bodies.theirs) return mergeText(bodies)
  const common = commonBody(bodies, order)
  const base = withNotes(common ?? bodies.base, commonNotes(bodies, order), lineBreak)
  if (common !== undefined) return mergeText({ ...bodies, base })
  return mergeText({
    base,
    ours: withOthersTicks(bodies, order, 'ours'),
    theirs: withOthersTicks(bodies, order, 'theirs'),
  })
}

/** The last body that both sides have had, where it can be known. */
function commonBody(bodies: Three<string>, order: WriteOrder): string | undefined {
  const digest = order.ours.valueOf(BODY)
  if (digest === order.theirs.valueOf(BODY)) {
    if (bodyDigest(bodies.base) === digest) return bodies.base
    return bodies[order.ours.lastStep < order.theirs.lastStep ? 'ours' : 'theirs']
  }
  const lead = order.leadOf(BODY)
  if (lead === 'ours' || lead === 'theirs') return bodies[opposite(lead)]
  // The later edit may be another person's, so it replaces the copy only if it keeps the copy's new lines.
  const copy = order.sideWithOldCopy(BODY)
  const isKept = (line: string): boolean =>
    [bodies.base, bodies[opposite(copy ?? 'ours')]].some((body) => body.includes(line))
  if (copy && (!order.base || (withoutNotes(bodies[copy]).match(/^.*\S/gm) ?? []).every(isKept))) return bodies[copy]
  // Ticks and new items can be taken back, which often gives the last body that both had.
  const last = order.ours.settingsOf(BODY).findLast(({ line }) => order.theirs.has(line))
  const earlier = SIDES.map((side) =>
    withoutChanges(
      bodies[side],
      order[side].lines.flatMap((line) => (order[opposite(side)].has(line) ? [] : line.changes)),
    ),
  )
  const isBaseLater = order.base?.settingsOf(BODY).some(({ line }) => line.step >= (last?.line.step ?? 0))
  return isBaseLater ? bodies.base : earlier.find((body) => bodyDigest(body) === last?.value)
}

/** A side's body with the ticks that only the other has made. An older base could not tell which mark is the later one. */
function withOthersTicks(bodies: Three<string>, order: WriteOrder, side: Side): string {
  const ticksOf = (one: Side): Map<string, Group<Change>> =>
    groupBy(
      order[one].lines
        .flatMap((line) => (order[opposite(one)].has(line) ? [] : line.changes))
        .filter(({ name }) => name === TICK),
      ({ value }) => value,
    )
  const itemsOf = (one: Side): Map<string, Group<ChecklistItem>> =>
    groupBy(readBody(bodies[one]).checklist, ({ text }) => recorded(text))
  const [own, ownItems, othersItems] = [ticksOf(side), itemsOf(side), itemsOf(opposite(side))]
  const splices = [...ticksOf(opposite(side))].flatMap(([text, [first]]) => {
    const [[item, twin] = [], [other, othersTwin] = []] = [ownItems.get(text), othersItems.get(text)]
    const isChanged = other?.done === (first.operator === '+=') && item?.done !== other.done
    if (!item || !isChanged || twin || othersTwin || own.has(text)) return []
    return replace({ start: item.box, end: item.box + 1 }, bodies[opposite(side)].charAt(other.box))
  })
  return applySplices(bodies[side], splices)
}

/** Those that both sides have, and those that one side has had and removed. */
function commonNotes(bodies: Three<string>, order: WriteOrder): Map<string, PlacedNote> {
  const notesIn = (body: string): Map<string, PlacedNote> =>
    new Map(readBody(body).notes.map((note) => [noteDigest(note), note]))
  const notes = { base: notesIn(bodies.base), ours: notesIn(bodies.ours), theirs: notesIn(bodies.theirs) }
  const isKnownTo = (side: Side, key: string): boolean => order[side].settingsOf(itemPart(NOTE, key)).length > 0
  const wasIn = (side: Side, key: string): boolean =>
    notes[side].has(key) ||
    isKnownTo(side, key) ||
    (notes.base.has(key) && (order.base !== undefined || !isKnownTo(opposite(side), key)))
  return new Map(SIDES.flatMap((side) => [...notes[side]].filter(([key]) => wasIn(opposite(side), key))))
}

function withNotes(body: string, notes: ReadonlyMap<string, PlacedNote>, lineBreak: string): string {
  const own = readBody(body).notes
  const present = new Set(own.map(noteDigest))
  const blankAbove = ({ start }: PlacedNote): number => /(?<=^|\n)\r?\n$/.exec(body.slice(0, start))?.index ?? start
  const kept = applySplices(
    body,
    own.flatMap((note) => (notes.has(noteDigest(note)) ? [] : replace({ start: blankAbove(note), end: note.end }, ''))),
  )
  const added = [...notes].flatMap(([key, note]) => (present.has(key) ? [] : `\n${noteText(note)}\n`))
  return kept + added.join('').replaceAll('\n', lineBreak)
}

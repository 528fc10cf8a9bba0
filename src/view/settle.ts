// The merge of two versions of a card, for a board that cannot stop and ask. A conflict stays in the card's record.

import type { Side } from '../card/conflicts.js'
import { Frontmatter } from '../card/frontmatter.js'
import { mergeCard } from '../merge/card.js'
import { hunksOf, opposite, SIDES, type Three } from '../merge/three-way.js'
import { firstLine, unsignedLine, withLines } from '../record/append.js'
import type { Change } from '../record/line.js'
import { BODY } from '../record/parts.js'
import { type CardRecord, type Origin, recordOf } from '../record/record.js'
import { unique } from '../text/collect.js'
import { byCodeUnit } from '../text/words.js'

/** Both sides must be readable. It gives the same whichever of them is ours, so that all checkouts show one card. */
export function mergeWithoutMarkers(texts: Three<string>, stem: string): string {
  const merged = mergeCard(texts)
  const disputed = unique(hunksOf(merged).map(({ field = BODY }) => field))
  if (disputed.length === 0) return merged.join('')

  const records = { ours: recordIn(texts.ours), theirs: recordIn(texts.theirs) }
  const sideFor = (part: string): Side =>
    shownSide(records, part === 'reason' && disputed.includes('status') ? 'status' : part)
  const text = merged
    .map((one) => {
      if (typeof one === 'string') return one
      const side = sideFor(one.field ?? BODY)
      // A field's other value fits into the record. Lines of the body have to stay where they are.
      return one.field ? one[side] : one[side] + one[opposite(side)]
    })
    .join('')

  const record = recordIn(text)
  const lines = record.lines.length > 0 ? record.lines : [firstLine(record, stem)]
  const markers = disputed.map((part) => {
    const origins = SIDES.flatMap((side) => records[side].originsOf(part))
    const values = unique([record.valueOf(part), ...origins.map(({ value }) => value)]).sort()
    const changes = values.map((value): Change => ({ name: part, operator: '?=', value }))
    return unsignedLine(lines[0]?.card ?? '', Math.max(1, ...origins.map(stepOf)), changes)
  })
  return withLines(record.frontmatter, [...lines, ...markers.filter((line) => !record.has(line))], record.strays)
}

const recordIn = (text: string): CardRecord => recordOf(Frontmatter.read(text) as Frontmatter)
const stepOf = ({ line, after }: Origin): number => line?.step ?? after + 1

/** A card whose status is in dispute stays on the board. Otherwise the earlier write is shown. */
function shownSide(records: Record<Side, CardRecord>, part: string): Side {
  const [ours = '', theirs = ''] = SIDES.map((side) => {
    const { value, line } = records[side].originOf(part)
    const isFinished = part === 'status' && /^(?:done|cancelled)$/i.test(value)
    return `${Number(isFinished)} ${line?.at ?? ''} ${value}`
  })
  return byCodeUnit(ours, theirs) <= 0 ? 'ours' : 'theirs'
}

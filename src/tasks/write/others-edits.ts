// Another checkout's hand edit has no line, so nothing would show if it were taken back there. A write therefore leaves it
// out of what it stores, unless it changes that part itself. The merged board still has it.

import type { Card } from '../../board/card.js'
import { readBody } from '../../card/body.js'
import { Frontmatter } from '../../card/frontmatter.js'
import { RECORD_KEY } from '../../card/known-fields.js'
import { BODY, fieldOf } from '../../record/parts.js'
import { type CardRecord, recordOf } from '../../record/record.js'
import { groupBy, unique } from '../../text/collect.js'
import { applySplices, insert, replace, type Splice } from '../../text/splice.js'
import { type OneBoard, ownCardOf } from '../../view/one-board.js'

/** These say who has the card and where it is, which any write must agree with. */
const ALWAYS_STORED: readonly string[] = ['status', 'type', 'assignee', 'reason']

/** Gives a text of the merged card with this checkout's own values for those parts. `written` is the card afterwards. */
export function withoutOthersEdits(view: OneBoard, card: Card, written: string): (text: string) => string {
  const [own, after] = [ownCardOf(view, card), Frontmatter.read(written)]
  const versions = view.merged.get(card.stem)?.versions.flatMap(({ document }) => document.frontmatter ?? []) ?? []
  if (!own || !after || versions.length === 0 || own.path !== card.path) return (text) => text
  const [here, merged] = [recordOf(own.frontmatter), recordOf(card.frontmatter)]
  const edits = (part: string): string[] =>
    versions.map(recordOf).flatMap((one) => (one.originOf(part).line ? [] : one.valueOf(part)))
  const isAsRecorded = (part: string): boolean =>
    merged.id === undefined || merged.recordedValue(part) === here.valueOf(part)
  const hasEveryWrite = merged
    .settingsOf(BODY)
    .every(({ line }) => here.has(line) || (line.step === 0 && isAsRecorded(BODY)))
  // The merged body may hold the edits of several places, and so be that of none.
  const isTheirs = (part: string): boolean =>
    (part === BODY && hasEveryWrite && edits(BODY).length > 0) ||
    (isAsRecorded(part) && edits(part).includes(merged.valueOf(part)))
  const differing = (a: CardRecord, b: CardRecord): string[] =>
    unique([...a.parts.keys(), ...b.parts.keys()]).filter((part) => a.valueOf(part) !== b.valueOf(part))
  const stored = [...ALWAYS_STORED, ...merged.conflicts, ...differing(merged, recordOf(after)).map(fieldOf)]
  const fields = [...groupBy(differing(here, merged), fieldOf)].flatMap(([field, parts]) =>
    !stored.includes(field) && parts.every(isTheirs) ? field : [],
  )
  return (text) => {
    const frontmatter = Frontmatter.read(text) as Frontmatter
    return applySplices(
      text,
      fields.flatMap((field) => (field === BODY ? ownProse : ownField)(frontmatter, own.frontmatter, field)),
    )
  }
}

function ownField(card: Frontmatter, own: Frontmatter, name: string): Splice[] {
  const lines = own
    .named(name)
    .map(({ start, end }) => own.source.slice(start, end))
    .join('')
  const [first, ...others] = card.named(name)
  if (!first) return [insert(card.field(RECORD_KEY)?.start ?? card.block.end, lines)]
  return [replace(first, lines), ...others.map((field) => replace(field, ''))]
}

/** This checkout's body, with the notes that it lacks below it. */
function ownProse(card: Frontmatter, own: Frontmatter): Splice[] {
  const notesOf = ({ source, bodyStart }: Frontmatter): { start: number; end: number; text: string }[] =>
    readBody(source, bodyStart).notes.map(({ start, end }) => ({
      start,
      end,
      text: source.slice(start, end).trimEnd(),
    }))
  const [mine, all] = [notesOf(own), notesOf(card)]
  const lacks = (notes: typeof all, { text }: (typeof all)[number]): boolean =>
    !notes.some((note) => note.text === text)
  const body = applySplices(
    own.source,
    mine.flatMap((note) => (lacks(all, note) ? replace(note, '') : [])),
  ).slice(own.bodyStart)
  const added = all.flatMap((note) => (lacks(mine, note) ? card.lineBreak + note.text + card.lineBreak : []))
  const ending = added.length > 0 && /[^\n]$/.test(body) ? card.lineBreak : ''
  return [replace({ start: card.bodyStart, end: card.source.length }, body + ending + added.join(''))]
}

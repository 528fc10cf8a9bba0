// Takes writes off the card that git has put them on, and gives them to their own.

import type { Card } from '../board/card.js'
import { noteText, type PlacedNote, readBody } from '../card/body.js'
import { removeField, setField } from '../card/edit.js'
import { Frontmatter } from '../card/frontmatter.js'
import { readList } from '../card/list-edit.js'
import { withLines } from '../record/append.js'
import { itemsIn, type Line, parseLine } from '../record/line.js'
import { BODY, bodyDigest, fieldOf, NOTE, noteDigest, partSetBy, recorded, withoutNotes } from '../record/parts.js'
import { type CardRecord, recordedLines, recordOf } from '../record/record.js'
import { applySplices, replace } from '../text/splice.js'
import { mergeCard, withMarkers } from './card.js'

/** The texts of both afterwards. Without an owner, the card only loses the lines. */
export function moveWrites(
  card: Card,
  lines: readonly Line[],
  owner: Card | undefined,
): { own: string; owner?: string } {
  const { frontmatter } = card
  const all = recordedLines(frontmatter).flatMap((text) => parseLine(text) ?? [])
  const ownLines = all.filter((line) => line.card !== lines[0]?.card)
  const cleaned = read(withLines(frontmatter, ownLines))
  if (!owner) return { own: cleaned.source }

  const theirs = recordOf(owner.frontmatter)
  const missing = lines.filter((line) => !theirs.has(line))
  const earlier = [...theirs.lines.filter(({ step }) => step < (missing[0]?.step ?? 0)), ...lines]
  const values = new Map(
    missing.flatMap(({ by, changes }) => (by ? changes.flatMap((one) => [partSetBy(one) ?? ['', '']]) : [])),
  )
  const parts = [...values.keys()].filter((part) => part !== '' && fieldOf(part) !== NOTE)
  const arrived = parts.filter((part) => recordOf(frontmatter).valueOf(part) === values.get(part))
  const notes = bodyNotes(frontmatter).filter((note) =>
    missing.some((line) => itemsIn(line, NOTE).includes(noteDigest(note))),
  )

  // A card with no record was like the owner wherever git could apply the edit.
  const before = recordOf(
    read(withLines(frontmatter, ownLines.length > 0 ? ownLines : earlier.filter((line) => !line.by))),
  )
  const own = arrived.reduce(
    (text, part) => withPart(read(text), part, before.recordedValue(part), recordOf(owner.frontmatter)),
    applySplices(
      cleaned.source,
      notesIn(cleaned, notes).map((note) => replace(note, '')),
    ).replace(/(\r?\n)+$/, '$1'),
  )
  // The owner as the writer left it, so that the usual merge decides which value holds.
  const written = recordOf(read(withLines(owner.frontmatter, earlier)))
  const edited = written
    .editedParts()
    .reduce(
      (text, part) => withPart(read(text), part, written.recordedValue(part), recordOf(frontmatter)),
      written.frontmatter.source,
    )
  const kept = applySplices(
    edited,
    bodyNotes(read(edited)).map((note) => replace(note, '')),
  )
  const added = [...bodyNotes(owner.frontmatter), ...notes].map((note) => `\n${noteText(note)}\n`).join('')
  const body = kept.replace(/(\r?\n)+$/, '$1') + added.replaceAll('\n', owner.frontmatter.lineBreak)
  return { own, owner: withMarkers(mergeCard({ base: '', ours: owner.document.text, theirs: body })) }
}

const read = (text: string): Frontmatter => Frontmatter.read(text) as Frontmatter
const bodyNotes = ({ source, bodyStart }: Frontmatter): readonly PlacedNote[] => readBody(source, bodyStart).notes

function notesIn(frontmatter: Frontmatter, notes: readonly PlacedNote[]): PlacedNote[] {
  const wanted = new Set(notes.map(noteDigest))
  return bodyNotes(frontmatter).filter((note) => wanted.has(noteDigest(note)))
}

/** A record has only the digest of a long value, so that is taken from `model` if it has it. Otherwise nothing changes. */
function withPart(frontmatter: Frontmatter, part: string, value: string, model: CardRecord): string {
  const { source, bodyStart, lineBreak } = frontmatter
  const name = fieldOf(part)
  if (name === BODY) {
    const prose = value === '' ? '' : withoutNotes(model.frontmatter.source.slice(model.frontmatter.bodyStart))
    const notes = bodyNotes(frontmatter).map(({ start, end }) => lineBreak + source.slice(start, end))
    return bodyDigest(prose) === value
      ? source.slice(0, bodyStart) + prose.replace(/(\r?\n)+$/, '$1') + notes.join('')
      : source
  }
  const itemsOf = (card: Frontmatter): string[] =>
    card.named(name).flatMap((field) => readList(field)?.items.map((item) => item.bare) ?? [])
  const known = [...itemsOf(model.frontmatter), String(model.frontmatter.boardValue(name))]
  const whole = (short: string): string | undefined =>
    short.includes('…') ? known.find((one) => recorded(one) === short) : short
  const item = part.slice(name.length + 1)
  const others = itemsOf(frontmatter).filter((one) => recorded(one) !== item)
  const next = name === part ? whole(value) : value === '' ? others : [...others, whole(item) ?? []].flat()
  if (next === undefined) return source
  return applySplices(
    source,
    next.length > 0
      ? setField(frontmatter, name, next)
      : frontmatter.named(name).map((field) => removeField(frontmatter, field)),
  )
}

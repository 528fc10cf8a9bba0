// A card's text with more lines in its record.

import { type ChecklistItem, readBody } from '../card/body.js'
import { Frontmatter } from '../card/frontmatter.js'
import { RECORD_KEY } from '../card/known-fields.js'
import { unique } from '../text/collect.js'
import { digest } from '../text/digest.js'
import { applySplices, insert, replace } from '../text/splice.js'
import { compacted } from './compact.js'
import { type Change, inOrder, itemsIn, type Line, printLine } from './line.js'
import {
  AWAY,
  BODY,
  bodyDigest,
  COMMIT,
  changeOf,
  EDITED,
  FOREIGN,
  ITEM,
  NOTE,
  noteDigest,
  recorded,
  TICK,
} from './parts.js'
import { type CardRecord, idOfStem, recordOf } from './record.js'

const COMMIT_LENGTH = 12

export interface Author {
  readonly by: string
  /** An ISO timestamp, to the second. */
  readonly at: string
  /** Made by chance, so that no two writes get one tag. */
  readonly nonce: string
}

export interface CardWrite extends Author {
  readonly stem: string
  /** This checkout's file before the write. None for a new card. */
  readonly seen?: Frontmatter | undefined
  /** The fields that it sets though they keep their values, as to settle a conflict. */
  readonly restated?: readonly string[]
  /** The cards that it links to and that this checkout does not have. */
  readonly away?: readonly string[]
  /** For a hand-in, the commit that has its work. */
  readonly commit?: string | undefined
  /** The other checkouts whose versions the card had before the write. */
  readonly editors?: readonly Editor[]
}

/** Another checkout's version of the card, which may have hand edits. */
export interface Editor {
  readonly mark: string
  readonly record: CardRecord
}

/** `text` is the card after the write. Whatever record it has is replaced. */
export function withWrite(text: string, write: CardWrite): string {
  const { stem, seen, by, at, nonce, restated = [], away = [], commit, editors = [] } = write
  const frontmatter = Frontmatter.read(text)
  if (!frontmatter?.fenced || !frontmatter.readable) return text
  const after = recordOf(frontmatter)
  const tag = digest(`${nonce} ${stem} ${at} ${by}`).slice(-4)
  const links = awayChanges(away)
  if (!seen) {
    const card = idOfStem(stem) + digest(`${stem} ${nonce}`).slice(-4)
    const blank = recordOf(Frontmatter.read(withLines(frontmatter, [])) ?? frontmatter)
    const changes = [...handEdits(blank), ...links]
    return withLines(frontmatter, [{ card, step: 0, tag, at, by, changes, isCopy: false }])
  }

  const before = recordOf(seen)
  const lines = linesSeen(before, seen, stem)
  const changes = [...changesBetween(before, after, restated), ...links]
  // git may have brought a hand edit here with no line, as a squash does. It would come back beside the new body.
  for (const { record, mark } of before.valueOf(BODY) === after.valueOf(BODY) ? [] : editors)
    if (hasUnseenBody(record, before) && record.valueOf(BODY) !== before.valueOf(BODY))
      lines.push(lineAfter(lines, changesTo(record, [BODY]), mark))
  if (commit) changes.push({ name: COMMIT, operator: '=', value: commit.slice(0, COMMIT_LENGTH) })
  const { card = '', step = 0 } = lines.at(-1) ?? {}
  return withLines(
    frontmatter,
    [...lines, { card, step: step + 1, tag, at, by, changes, isCopy: false }],
    before.strays,
  )
}

/** The merged card, for a checkout that has made no write to it. */
export function asCopy(
  seen: Frontmatter,
  own: Frontmatter | undefined,
  stem: string,
  away: readonly string[],
  editors: readonly Editor[],
): string {
  const record = recordOf(seen)
  const lines = linesSeen(record, own, stem, editors)
  const { card = '', step = 0 } = lines.at(-1) ?? {}
  const changes = awayChanges(away.filter((other) => !isAway(seen, other)))
  const vouching = changes.length > 0 ? [unsignedLine(card, step + 1, changes)] : []
  return withLines(seen, [...lines, ...vouching], record.strays)
}

/** Whether a write has found the card of this link in another checkout. */
export function isAway(frontmatter: Frontmatter, stem: string): boolean {
  return recordOf(frontmatter).lines.some((line) => itemsIn(line, AWAY).includes(digest(stem)))
}

function awayChanges(stems: readonly string[]): Change[] {
  return stems.map((stem) => ({ name: AWAY, operator: '+=', value: digest(stem) }))
}

/** What has not reached this checkout through git becomes a copy. Its own hand edits get a line, and so do the others'. */
function linesSeen(
  seen: CardRecord,
  own: Frontmatter | undefined,
  stem: string,
  editors: readonly Editor[] = [],
): Line[] {
  const here = own && recordOf(own)
  const lines = seen.lines.map((line) => ({ ...line, isCopy: !here?.hasOriginal(line) }))
  const add = (changes: readonly Change[], mark?: string): void => {
    if (changes.length > 0 || lines.length === 0) lines.push(lineAfter(lines, changes, mark, idOfStem(stem)))
  }
  const edited = seen.editedParts()
  const isOwn = (part: string): boolean => here?.valueOf(part) === seen.valueOf(part)
  const startsHere = here && seen.id === undefined
  if (here) add(startsHere ? handEdits(here) : changesTo(seen, edited.filter(isOwn)))
  const others = startsHere ? unique([...seen.parts.keys(), ...here.parts.keys()]) : edited
  const foreign = others.filter((part) => !isOwn(part))
  for (const { changes, mark } of foreignEdits(seen, foreign, editors)) add(changes, mark)
  return lines
}

/**
 * Each with the values that its editor's own file has. Given any other value, such as the merge of two bodies, that file
 * would seem to have been edited again since, and would win.
 */
function foreignEdits(
  merged: CardRecord,
  parts: readonly string[],
  editors: readonly Editor[],
): { changes: Change[]; mark: string }[] {
  const isEditOf = ({ record }: Editor, part: string): boolean => record.originOf(part).line === undefined
  const isShown = (editor: Editor, part: string): boolean =>
    isEditOf(editor, part) && editor.record.valueOf(part) === merged.valueOf(part)
  const ofBody = parts.includes(BODY) ? editors.filter((editor) => isEditOf(editor, BODY)) : []
  const withinBody = ofBody.filter((one) => !isShown(one, BODY) && hasUnseenBody(one.record, merged))
  const left = parts.filter((part) =>
    part === BODY ? ofBody.length === 0 : !editors.some((one) => isShown(one, part)),
  )
  const shownOf = (editor: Editor): string[] => parts.filter((part) => isShown(editor, part))
  return [
    ...withinBody.map(({ record, mark }) => ({ changes: changesTo(record, [BODY]), mark })),
    ...editors.flatMap((one) =>
      shownOf(one).length > 0 ? { changes: changesTo(merged, shownOf(one)), mark: one.mark } : [],
    ),
    { changes: changesTo(merged, left), mark: '' },
  ]
}

function hasUnseenBody(version: CardRecord, here: CardRecord): boolean {
  const origin = version.originOf(BODY)
  return origin.line === undefined && !here.hasSeen(BODY, origin)
}

/** For a hand edit. `mark` names the other checkout that has made it. */
function lineAfter(lines: readonly Line[], changes: readonly Change[], mark?: string, firstId = ''): Line {
  const { card = firstId, step = -1 } = lines.at(-1) ?? {}
  const marked = mark === undefined ? changes : [...changes, { name: FOREIGN, operator: '=', value: mark } as const]
  return { ...unsignedLine(card, step + 1, marked), isCopy: mark !== undefined }
}

function changesTo(record: CardRecord, parts: readonly string[]): Change[] {
  return parts.map((part) => changeOf(part, record.valueOf(part)))
}

/** For a card with no record: how it stands now. */
export function firstLine(record: CardRecord, stem: string): Line {
  return unsignedLine(idOfStem(stem), 0, handEdits(record))
}

/** Whoever comes upon the same changes gives them the same line. */
export function unsignedLine(card: string, step: number, changes: readonly Change[]): Line {
  return { card, step, tag: digest(JSON.stringify(changes)).slice(-4), changes, isCopy: false }
}

/** The record is the last field, so that it is out of a reader's way. */
export function withLines(frontmatter: Frontmatter, lines: readonly Line[], strays: readonly string[] = []): string {
  const { source, block, lineBreak } = frontmatter
  return applySplices(source, [
    ...frontmatter.named(RECORD_KEY).map((field) => replace(field, '')),
    insert(block.end, recordText(lines, strays, lineBreak)),
  ])
}

export function recordText(lines: readonly Line[], strays: readonly string[], lineBreak: string): string {
  const items = [...compacted(lines.toSorted(inOrder)).map(printLine), ...strays]
  return items.length === 0 ? '' : [`${RECORD_KEY}:`, ...items.map((item) => `- ${item}`), ''].join(lineBreak)
}

function handEdits(record: CardRecord): Change[] {
  return changesTo(record, record.editedParts())
}

function changesBetween(before: CardRecord, after: CardRecord, restated: readonly string[]): Change[] {
  const parts = unique(['status', ...after.parts.keys(), ...before.parts.keys()])
  const changed = unique([...parts.filter((part) => before.valueOf(part) !== after.valueOf(part)), ...restated])
  const [old, now] = [bodyOf(before), bodyOf(after)]
  const notes = (body: string): string[] => readBody(body).notes.map(noteDigest)
  const moved = (from: readonly string[], to: readonly string[], operator: Change['operator']): Change[] =>
    to.filter((value) => !from.includes(value)).map((value) => ({ name: NOTE, operator, value }))
  return [
    ...changed.map((part) => changeOf(part, after.valueOf(part))),
    ...(before.valueOf(BODY) === after.valueOf(BODY) ? [] : bodyChanges(old, now)),
    ...moved(notes(old), notes(now), '+='),
    ...moved(notes(now), notes(old), '-='),
  ]
}

function bodyOf({ frontmatter }: CardRecord): string {
  return frontmatter.source.slice(frontmatter.bodyStart)
}

function bodyChanges(before: string, after: string): Change[] {
  const old = readBody(before).checklist
  const left = [...old]
  const changes = readBody(after).checklist.flatMap(({ text, done }): Change[] => {
    const index = left.findIndex((item) => item.text === text)
    const [earlier] = index < 0 ? [] : left.splice(index, 1)
    const value = recorded(text)
    return [
      ...(earlier ? [] : [{ name: ITEM, operator: '+=', value } as const]),
      ...(done === (earlier?.done ?? false) ? [] : [{ name: TICK, operator: done ? '+=' : '-=', value } as const]),
    ]
  })
  const isAll = bodyDigest(withoutChanges(after, changes)) === bodyDigest(before)
  return isAll ? changes : [...changes, { name: EDITED, operator: '=', value: 'yes' }]
}

/** A body as it was before these ticks and new items. */
export function withoutChanges(body: string, changes: readonly Change[]): string {
  return changes.reduceRight((text, { name, operator, value }) => {
    if (name !== TICK && name !== ITEM) return text
    const fits = (item: ChecklistItem): boolean =>
      recorded(item.text) === value && (name === ITEM || item.done === (operator === '+='))
    const item = readBody(text).checklist.findLast(fits)
    if (!item) return text
    const box = { start: item.box, end: item.box + 1 }
    return applySplices(text, [name === ITEM ? replace(item, '') : replace(box, item.done ? ' ' : 'x')])
  }, body)
}

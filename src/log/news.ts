// What others have done to a card since its holder last wrote to it.

import type { Card } from '../board/card.js'
import { mayBeDropped } from '../record/compact.js'
import { idOf, itemsIn, type Line, valueIn } from '../record/line.js'
import { BODY, changeOf, fieldOf, NOTE, noteDigest } from '../record/parts.js'
import { type CardRecord, recordedLines, recordOf } from '../record/record.js'
import type { NewsItem } from '../tasks/contract.js'
import { DAY } from '../tasks/moment.js'
import { assigneeOf, bodyOf, isSameName } from '../tasks/read/attributes.js'
import { isHeldByAnotherClonesBranch } from '../tasks/read/elsewhere.js'
import { shortNameOf } from '../tasks/read/find-card.js'
import type { TaskView } from '../tasks/state.js'
import { unique } from '../text/collect.js'
import { digest } from '../text/digest.js'
import { ownCardOf } from '../view/one-board.js'
import { differencesOf } from './differences.js'
import { summaryOf, undoneBy } from './writes.js'

/** Nobody writes again to a card that they have lost, so news of that has to end by itself. */
const LOST_IS_TOLD_FOR = 30 * DAY
const LOST_STAYS_FOR = DAY

export interface News extends NewsItem {
  readonly id: string
  /** The card's short name. */
  readonly name: string
  /** Whether the reader may have done it: it is under their name, or a hand edit in their checkout. */
  readonly mayBeOwn: boolean
}

export interface Reader {
  who(): string
  /** Whether others may edit this checkout's files. */
  readonly sharesCheckout: boolean
  /** The cards that they held or wrote to last time, as the archive is not searched. */
  readonly stems: readonly string[]
}

export interface ReadersNews {
  /** `stays` is whether the brief goes on giving it once it has been said. */
  readonly news: readonly (News & { readonly stays: boolean })[]
  readonly held: readonly Card[]
}

/** Which of a card's lines and edits count. */
interface Span {
  /** The last line that the reader has written. */
  readonly own: Line | undefined
  readonly from: number
  /** The line that took the card from them. */
  readonly until?: Line | undefined
  readonly isReader: (name: string | undefined) => boolean
  readonly sharesCheckout: boolean
}

export function newsFor(view: TaskView, { who, sharesCheckout, stems }: Reader): ReadersNews {
  const { board, merged, now } = view
  const named = [...merged.keys(), ...stems].flatMap((stem) => board.cardsWith(stem).slice(0, 1))
  // Finding out who asks may take a call to git, which a board with no assignee is spared.
  const isReader = (name: string | undefined): boolean => Boolean(name) && isSameName(name, who())
  const held: Card[] = []
  const news = unique([...board.cards, ...named]).flatMap((card) => {
    const isStillTheirs = isReader(assigneeOf(card))
    const mayHaveHeld =
      merged.has(card.stem) || recordedLines(card.frontmatter).some((line) => line.includes(' assignee='))
    if (isStillTheirs ? isHeldByAnotherClonesBranch(view, card) : !mayHaveHeld) return []
    const record = recordOf(card.frontmatter)
    const holders = record.settingsOf('assignee')
    const last = holders.findLastIndex(({ value }) => isReader(value))
    const rivals = record.conflicts.includes('assignee') ? record.originsOf('assignee') : []
    const holds = isStillTheirs || rivals.some(({ value }) => isReader(value))
    if (!holds && last < 0 && !isReader(assigneeOf(ownCardOf(view, card) ?? card))) return []
    if (holds && card.active) held.push(card)
    const own = record.lines.findLast(({ by }) => isReader(by))
    const from = Math.max(1, own?.step ?? 0, holders[last]?.line.step ?? 0)
    const until = holds ? undefined : holders.slice(last + 1).find(({ line }) => line.step > 0)?.line
    return newsIn(view, card, { own, from, until, isReader, sharesCheckout }).flatMap((item) => {
      const age = now.time - Date.parse(item.at ?? '') || 0
      if (holds && card.active) return { ...item, stays: true }
      const isLoss = item.kind === 'released' || item.kind === 'taken' || item.kind === 'cancelled'
      return age < LOST_IS_TOLD_FOR ? { ...item, stays: isLoss && age < LOST_STAYS_FOR } : []
    })
  })
  return { news, held }
}

/** All that has been done to a card since one of its lines, under any name. */
export function newsAfter(view: TaskView, card: Card, own: Line | undefined): News[] {
  return newsIn(view, card, { own, from: own?.step ?? 1, isReader: () => false, sharesCheckout: true })
}

function newsIn(view: TaskView, card: Card, span: Span): News[] {
  const { own, from, until, isReader } = span
  const record = recordOf(card.frontmatter)
  const file = ownCardOf(view, card)
  const here = file && recordOf(file.frontmatter)
  // A line from another clone may have an earlier step than a write that never saw it.
  const isUnseen = (line: Line): boolean =>
    line.step >= from || Boolean(own && here?.hasOriginal(own) && !here.has(line) && !mayBeDropped(line, here.lines))
  const about = { stem: card.stem, name: shortNameOf(view.board, card) }
  const undone = new Set(record.lines.flatMap((line) => undoneBy(line, record) ?? []))
  const written = record.lines.flatMap((line): News[] => {
    if (line.by === undefined || !isUnseen(line) || line.step > (until?.step ?? Infinity) || undone.has(line)) return []
    const item = {
      ...about,
      ...describe(card, line, isReader),
      id: `${line.card}.${idOf(line)}`,
      mayBeOwn: isReader(line.by),
    }
    const isOwn = item.mayBeOwn || (own !== undefined && idOf(line) === idOf(own))
    // An agent that has no name of its own shares the person's.
    const isReply = item.text !== null && (item.kind === 'answered' || item.kind === 'sent-back')
    return isOwn && !(item.mayBeOwn && isReply) ? [] : [item]
  })
  const edit = until && until.by !== undefined ? undefined : handEdit(card, file, span)
  return edit ? [...written, { ...about, ...edit }] : written
}

function describe(card: Card, line: Line, isReader: Span['isReader']): Omit<NewsItem, 'stem'> {
  const record = recordOf(card.frontmatter)
  const notes = bodyOf(card).notes.filter((note) => itemsIn(line, NOTE).includes(noteDigest(note)))
  const [kind, action] = actionOf(record, line, isReader)
  const changes = action
    ? line.changes.filter(({ name }) => !['status', 'assignee', 'lastRun', NOTE].includes(name))
    : line.changes
  const rest = summaryOf({ ...line, changes }, record)
  const noted = notes.length > 0 ? '; noted' : ''
  return {
    kind: kind === 'changed' && !rest ? 'noted' : kind,
    by: line.by ?? null,
    at: line.at ?? null,
    summary: action ? [action, rest].filter(Boolean).join('; ') : rest ? `changed it: ${rest}${noted}` : 'noted',
    text: notes.map(({ text }) => text).join('\n\n') || null,
  }
}

function actionOf(record: CardRecord, line: Line, isReader: Span['isReader']): [NewsItem['kind'], string?] {
  const [status, assignee] = [valueIn(line, 'status'), valueIn(line, 'assignee')]
  const before = record.settingsOf('status').findLast((one) => one.line.step < line.step)?.value
  if (undoneBy(line, record))
    return ['changed', `took back their last note${status ? `, and it is ${status} again` : ''}`]
  if (status === 'cancelled') return ['cancelled', 'cancelled it']
  if (status === 'done') return ['accepted', before === 'validating' ? 'accepted it' : 'marked it done']
  if (assignee === '') return valueIn(line, 'lastRun') ? ['accepted', 'recorded the run'] : ['released', 'released it']
  if (isReader(assignee)) return ['assigned', 'assigned it to you']
  if (assignee !== undefined && record.conflicts.includes('assignee')) return ['taken', 'has claimed it too']
  if (assignee !== undefined)
    return ['taken', isSameName(assignee, line.by) ? 'took it over' : `gave it to ${assignee}`]
  if (status === 'processing' && before === 'collaborating') return ['answered', 'answered']
  return status === 'processing' && before === 'validating' ? ['sent-back', 'sent it back'] : ['changed']
}

/** What no command accounts for. An edit that this checkout's file has is the reader's own, unless others edit here. */
function handEdit(card: Card, file: Card | undefined, span: Span): Omit<News, 'stem' | 'name'> | undefined {
  const record = recordOf(card.frontmatter)
  const here = file && recordOf(file.frontmatter)
  const isElsewhere = (part: string): boolean =>
    here ? here.valueOf(part) !== record.valueOf(part) : Boolean(span.own)
  const countsHere = span.sharesCheckout && span.own !== undefined
  if (file === card && !countsHere) return undefined
  const parts = unique([...record.parts.keys(), ...record.editedParts(), ...(here?.parts.keys() ?? [])]).filter(
    (part) => {
      if (record.conflicts.includes(part) && record.originsOf(part).every((one) => one.line?.by)) return false
      const { line } = record.originOf(part)
      return (!line || (line.by === undefined && line.step >= span.from)) && (countsHere || isElsewhere(part))
    },
  )
  const known = new Set([
    ...record.lines.flatMap((line) => itemsIn(line, NOTE)),
    ...bodyOf(file ?? card).notes.map(noteDigest),
  ])
  const notes = bodyOf(card).notes.filter((note) => !known.has(noteDigest(note)))
  if (parts.length + notes.length === 0) return undefined

  const changes = parts.map((part) => changeOf(part, record.valueOf(part)))
  const fields = summaryOf({ card: '', step: record.lastStep + 1, tag: '', changes, isCopy: false }, record)
  const allFields = new Set(
    [...record.parts.keys(), ...(here?.parts.keys() ?? [])].map(fieldOf).filter((name) => name !== BODY),
  )
  const inBody = file && isElsewhere(BODY) ? differencesOf(file, card, allFields).changes : []
  const body = parts.includes(BODY) ? inBody.join('; ') || 'edited the body' : ''
  return {
    id: `${card.stem} ${digest(JSON.stringify([changes, notes.map(noteDigest)]))}`,
    kind: 'edited',
    by: null,
    at: null,
    summary: ['edited it by hand', [fields, body].filter(Boolean).join('; ')].filter(Boolean).join(': '),
    text: notes.map(({ text }) => text).join('\n\n') || null,
    mayBeOwn: notes.length === 0 && !parts.some(isElsewhere),
  }
}

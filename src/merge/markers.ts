// The merge of a card of which only git's markers are left. They seldom show the base, so it is inferred: what only
// one side has counts as added.

import { type Conflict, type Side, takeSide, unresolvedConflicts } from '../card/conflicts.js'
import { Document } from '../card/document.js'
import type { Frontmatter } from '../card/frontmatter.js'
import { isListField, knownField, RECORD_KEY } from '../card/known-fields.js'
import { unique } from '../text/collect.js'
import { applySplices, insert, replace } from '../text/splice.js'
import { mergeableFrontmatter, mergeCard } from './card.js'
import { readPassages, withMark } from './passages.js'
import { type Hunk, hunksOf, opposite, resolved, SIDES } from './three-way.js'

export interface Resolutions extends Readonly<Record<Side, string>> {
  /** All of both sides. There is none where they give a field two values. */
  readonly both: string | undefined
  /** What a side has to be chosen for, as far as that is known. */
  readonly hunks: readonly Hunk[]
}

type Cards = Readonly<Record<Side, Frontmatter>>

/** Who wins what cannot be told from an addition: nobody, a side its prose, or a side all that both have. */
type Choice = { readonly side: Side; readonly wins: 'prose' | 'all' } | undefined

/** Nothing unless each side is a card that can be read. */
export function resolutionsOf(text: string, conflicts: readonly Conflict[]): Resolutions | undefined {
  const record = sharedRecordIn(text, conflicts)
  if (!record) return resolutionsBy(text, conflicts)
  // It has the writes of both sides, so it would take one value in dispute for a later edit of the other.
  const rest = applySplices(text, [replace(record, '')])
  const found = resolutionsBy(rest, unresolvedConflicts(Document.fromText(rest)))
  const withRecord = (card: string): string => {
    const end = mergeableFrontmatter(card)?.block.end
    return end === undefined ? card : applySplices(card, [insert(end, text.slice(record.start, record.end))])
  }
  return (
    found && {
      ...found,
      ours: withRecord(found.ours),
      theirs: withRecord(found.theirs),
      both: found.both && withRecord(found.both),
    }
  )
}

/** Where the record stands, if no hunk has a part of it. */
function sharedRecordIn(text: string, conflicts: readonly Conflict[]): { start: number; end: number } | undefined {
  const [ours, theirs] = SIDES.map((side) => {
    const field = mergeableFrontmatter(takeSide(text, conflicts, side))?.field(RECORD_KEY)
    return field?.source.slice(field.start, field.end)
  })
  const start = ours && ours === theirs ? text.indexOf(ours) : -1
  const isInHunk = conflicts.some((conflict) => conflict.start <= start && start < conflict.end)
  return ours && start >= 0 && !isInHunk ? { start, end: start + ours.length } : undefined
}

function resolutionsBy(text: string, conflicts: readonly Conflict[]): Resolutions | undefined {
  const [ours, theirs] = SIDES.map((side) => mergeableFrontmatter(takeSide(text, conflicts, side)))
  if (!ours || !theirs) return undefined
  const cards = { ours, theirs }
  const withBases = conflicts.map((conflict) => replace(conflict, conflict.base ?? ''))
  const hasBase = conflicts.map(({ base, ours, theirs }) => base !== undefined || ours.text + theirs.text === '')
  const shown = conflicts.some(({ base }) => base !== undefined) && mergeableFrontmatter(applySplices(text, withBases))
  const merge = (choice: Choice): ReturnType<typeof mergeCard> => {
    const isExact = shown && choice?.wins !== 'all'
    const head = isExact && hasBase.every(Boolean) ? headOf(shown) : baseHead(cards, conflicts, choice)
    const body = isExact ? bodyOf(shown) : baseBody(cards, choice)
    return mergeCard({ base: head + body, ours: ours.source, theirs: theirs.source })
  }

  const merged = merge(undefined)
  const hunks = hunksOf(merged)
  const both = hunks.some(({ field }) => field) ? undefined : resolved(merged, 'ours', 'theirs')
  const choose = (wins: 'prose' | 'all'): string[] => SIDES.map((side) => resolved(merge({ side, wins }), side))
  const chosen = choose('prose')
  // Where nothing is in dispute, a side is chosen in order to drop the other.
  const [mine = '', others = ''] = chosen.every((one) => one === both) ? choose('all') : chosen
  return { ours: mine, theirs: others, both, hunks }
}

const headOf = ({ source, bodyStart }: Frontmatter): string => source.slice(0, bodyStart)
const bodyOf = ({ source, bodyStart }: Frontmatter): string => source.slice(bodyStart)

function baseHead(cards: Cards, conflicts: readonly Conflict[], choice: Choice): string {
  const { source, block, lineBreak } = cards.ours
  const hunks = new Set(conflicts.map(({ ours, theirs }) => `${ours.text}\0${theirs.text}`))
  const lines = unique(SIDES.flatMap((side) => cards[side].fields.map(({ name }) => name))).map((name) => {
    const textIn = (side: Side): string => {
      const field = cards[side].field(name)
      return field?.source.slice(field.start, field.end) ?? ''
    }
    if (choice?.wins === 'all') return textIn(choice.side) && textIn(opposite(choice.side))
    if (isListField(name) || SIDES.some((side) => cards[side].field(name)?.below === 'list')) return ''
    // Alone in a hunk it was changed on both sides. Among others, the value of a new card is likely the old one.
    if (hunks.has(SIDES.map(textIn).join('\0'))) return `${name}: \0${lineBreak}`
    const initial = knownField(name)?.initial
    const unchanged = SIDES.find((side) => initial !== undefined && cards[side].intendedValue(name) === initial)
    return unchanged && textIn(opposite(unchanged)) ? textIn(unchanged) : ''
  })
  return source.slice(0, block.start) + lines.join('') + source.slice(block.end, block.close.end)
}

/** What the losing side has and the base has too is what the winner has replaced. */
function baseBody(cards: Cards, choice: Choice): string {
  const winner = choice?.side ?? 'ours'
  const losing = bodyOf(cards[opposite(winner)])
  if (choice?.wins === 'all') return losing
  const { passages, tail } = readPassages(losing)
  const shared = new Set(readPassages(bodyOf(cards[winner])).passages.map(({ key }) => key))
  // Paragraphs at the end are notes, as earlier releases wrote them.
  const end = passages.findLastIndex(({ key }) => shared.has(key)) + 1
  const first = passages.findIndex(({ gap }, at) => at >= end && gap !== '')
  const notes = first < 0 ? passages.length : first
  const old = passages.filter(({ key, kind }, at) => shared.has(key) || (choice && kind !== 'item' && at < notes))
  return old.map((passage) => passage.gap + withMark(passage, ' ')).join('') + tail
}

// A body as the merge compares it, and what one side has done to it.

import { distance } from 'fastest-levenshtein'
import { type Note, readBody } from '../card/body.js'
import { append, type Group } from '../text/collect.js'
import { linesOf } from '../text/lines.js'
import { fencesOf } from '../text/markdown-blocks.js'
import { commonPairs } from './diff.lazy.js'

/** A whole note, or one line that is not blank. Blank lines would pair up paragraphs that have nothing in common. */
export interface Passage {
  /** `item` is the first line of a list item. */
  readonly kind: 'note' | 'item' | 'line'
  /** What it is recognised by. A checklist item has the same one ticked or not. */
  readonly key: string
  /** The blank lines above it. */
  readonly gap: string
  readonly text: string
  /** For a checklist item, the offset in `text` of its tick. */
  readonly box?: number | undefined
  readonly note?: Note | undefined
  /** In a code block, below its opening fence. */
  readonly inCode: boolean
  /** The heading that it is under, and the kind of the passage above it, in the version that it is from. */
  readonly section: string
  readonly follows: Passage['kind'] | undefined
}

/** Passages of the base that a side has replaced or removed. */
export interface Rewrite {
  readonly end: number
  readonly passages: readonly Passage[]
  /** One passage, which still resembles what it was. */
  readonly isEdit: boolean
}

/** What a side has done, by index into the base. */
export interface Changes {
  readonly kept: Map<number, Passage>
  readonly rewrites: Map<number, Rewrite>
  /** Before the passage at that index. */
  readonly insertions: Map<number, Group<Passage>>
}

const LIST_ITEM = /^\s*(?:[-*+]|\d{1,9}[.)])[ \t]+\S/
/** Beyond these a diff is slow, and the text counts as rewritten. */
const MAX_CHANGED = 2000
const MAX_REWORDED = 60
const COMPARED_LENGTH = 300

/** `tail` is the blank lines at the end. */
export function readPassages(text: string): { passages: Passage[]; tail: string } {
  const { notes, checklist } = readBody(text)
  const noteAt = new Map(notes.map((note) => [note.start, note]))
  const checkAt = new Map(checklist.map((item) => [item.start, item]))
  const fences = fencesOf(text).toReversed()
  const passages: Passage[] = []
  let [at, section] = [0, '']
  for (const { start, next, text: line } of linesOf(text)) {
    if (start < at || line.trim() === '') continue
    while (start > (fences.at(-1)?.end ?? Infinity)) fences.pop()
    const inCode = start > (fences.at(-1)?.start ?? Infinity)
    const [note, check] = [noteAt.get(start), checkAt.get(start)]
    const end = note?.end ?? next
    if (!inCode && line.startsWith('#')) section = line
    passages.push({
      kind: note ? 'note' : !inCode && LIST_ITEM.test(line) ? 'item' : 'line',
      key: note ? `${line}\n${note.text}` : check ? `\n${check.text}` : line,
      gap: text.slice(at, start),
      text: text.slice(start, end),
      box: check && check.box - start,
      note,
      inCode,
      section,
      follows: passages.at(-1)?.kind,
    })
    at = end
  }
  return { passages, tail: text.slice(at) }
}

/** Its text, with this between the brackets if it is a checklist item. */
export function withMark({ text, box }: Passage, mark: string): string {
  return box === undefined ? text : text.slice(0, box) + mark + text.slice(box + 1)
}

export function changesOf(base: readonly Passage[], side: readonly Passage[]): Changes {
  const changes: Changes = { kept: new Map(), rewrites: new Map(), insertions: new Map() }
  const keep = (at: number, passage: Passage): unknown => changes.kept.set(at, passage)
  const edit = (at: number, passage: Passage): unknown =>
    changes.rewrites.set(at, { end: at + 1, passages: [passage], isEdit: true })
  align(0, base, side, equalPairs(base, side), keep, (start, removed, added) => {
    const pairs = removed.length > 0 && added.length > 0 ? commonPairs(removed, added, isAlike, MAX_REWORDED) : []
    align(start, removed, added, pairs, edit, (...rest) => addReplacement(changes, ...rest))
  })
  return changes
}

/** What only one version has is left out of the diff, which keeps that quick however much was added. */
function equalPairs(...versions: [readonly Passage[], readonly Passage[]]): [number, number][] {
  const [before = [], after = []] = versions.map((passages, index) => {
    const others = new Set(versions[1 - index]?.map(({ key }) => key))
    return passages.flatMap(({ key }, at) => (others.has(key) ? { key, at } : []))
  })
  return commonPairs(before, after, (one, other) => one.key === other.key, MAX_CHANGED).map(([from, to]) => [
    before[from]?.at as number,
    after[to]?.at as number,
  ])
}

/** Calls back for each pair, and for each stretch between two pairs. */
function align(
  offset: number,
  before: readonly Passage[],
  after: readonly Passage[],
  pairs: readonly (readonly [number, number])[],
  onPair: (at: number, passage: Passage) => unknown,
  onRest: (at: number, removed: readonly Passage[], added: readonly Passage[]) => void,
): void {
  let [from, to] = [0, 0]
  for (const [one, other] of [...pairs, [before.length, after.length] as const]) {
    if (one > from || other > to) onRest(offset + from, before.slice(from, one), after.slice(to, other))
    const passage = after[other]
    if (passage) onPair(offset + one, passage)
    ;[from, to] = [one + 1, other + 1]
  }
}

/** Notes and further list items at its end replace nothing: they were added there. */
function addReplacement(changes: Changes, start: number, removed: readonly Passage[], added: readonly Passage[]): void {
  const isItem = ({ kind }: Passage): boolean => kind === 'item'
  const replaced = removed.findLastIndex(({ kind }) => kind !== 'note') + 1
  const firstNote = added.findIndex(({ kind }) => kind === 'note')
  let count = replaced === 0 ? 0 : firstNote < 0 ? added.length : firstNote
  let spareItems = added.slice(0, count).filter(isItem).length - removed.filter(isItem).length
  while (spareItems-- > 0 && added[count - 1]?.kind === 'item') count--

  const end = start + removed.length
  for (let at = start; at < end; at++) changes.rewrites.set(at, { end: at + 1, passages: [], isEdit: false })
  if (count === replaced) {
    for (const [index, passage] of added.slice(0, count).entries())
      changes.rewrites.set(start + index, { end: start + index + 1, passages: [passage], isEdit: false })
  } else if (count > 0)
    changes.rewrites.set(start, { end: start + replaced, passages: added.slice(0, count), isEdit: false })
  for (const passage of added.slice(count)) append(changes.insertions, end, passage)
}

function isAlike(one: Passage, other: Passage): boolean {
  if (one.kind !== other.kind || one.note?.at !== other.note?.at || one.note?.by !== other.note?.by) return false
  const [a = '', b = ''] = [one, other].map(({ note, key }) => (note?.text ?? key).trim().slice(0, COMPARED_LENGTH))
  return a !== '' && b !== '' && (a.includes(b) || b.includes(a) || distance(a, b) * 2 <= Math.max(a.length, b.length))
}

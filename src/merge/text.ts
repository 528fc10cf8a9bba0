// A body: its notes merge as a set, its ticks by item, and the rest by diff3. After a clean merge each line stands
// under what its author put it under.

import { partitionPoint } from '../text/collect.js'
import { lineBreakOf } from '../text/lines.js'
import { keepsCounts, keepsPlaces } from './faithful.js'
import { type Disputed, diff3, isDisputed, type Part, settled, wholeConflict } from './lines.js'
import { mergeNotes } from './notes.js'
import { type NotePassage, readPassages } from './passages.js'
import { changedValue, decidingSide, type Hunk, type Merged, mapThree, SIDES, type Three } from './three-way.js'
import { type Matched, withTicksMerged } from './ticks.js'

/** Each version is empty, or ends with a line break. */
export function mergeText(texts: Three<string>): Merged {
  const side = decidingSide(texts)
  if (side) return [texts[side]]
  const read = mapThree(texts, readPassages)
  const lineBreak = lineBreakOf(texts.ours || texts.theirs)
  const parts = mergePassages(withTicksMerged(mapThree(read, ({ passages }) => passages)), lineBreak)
  const notes = mergeNotes(mapThree(read, ({ notes }) => notes))
  return [...written(parts, notes, lineBreak), changedValue(mapThree(read, ({ tail }) => tail))]
}

/** The most that can be merged faithfully, whichever side is then chosen in a conflict. */
function mergePassages(versions: Disputed, lineBreak: string): Part[] {
  const isFaithful = (parts: readonly Part[]): boolean => {
    const disputes = parts.filter(isDisputed)
    const disputed = new Set(disputes.flatMap((one) => Object.values(one).flat()).map(({ id }) => id))
    return (disputes.length > 0 ? SIDES : SIDES.slice(0, 1)).every((side) => {
      const merged = parts.flatMap((part) => (isDisputed(part) ? part[side] : part))
      return keepsCounts(merged, versions, disputed) && keepsPlaces(merged, joined(merged, lineBreak), versions)
    })
  }
  const plain = diff3(versions)
  // Where a side has only ticked or added notes, the lines are the other's.
  if (decidingSide(mapThree(versions, (passages) => passages.map(({ id }) => id).join('\n')))) return plain
  const most = plain.flatMap((part) => (isDisputed(part) ? settled(part) : part))
  return [most, withItemsOnce(most, versions.base), plain].find(isFaithful) ?? wholeConflict(versions)
}

/** An item that both sides have added to one list, each in its own place. */
function withItemsOnce(parts: readonly Part[], base: readonly Matched[]): Part[] {
  const old = new Set(base.map(({ id }) => id))
  const seen = new Set<string>()
  return parts.filter(
    (part) => isDisputed(part) || part.kind !== 'item' || old.has(part.id) || (!seen.has(part.id) && seen.add(part.id)),
  )
}

/** A note that had text below it stays above that text. */
function written(parts: readonly Part[], notes: readonly NotePassage[], lineBreak: string): Merged {
  const indexOf = new Map<string | undefined, number>()
  for (const [at, part] of parts.entries())
    for (const { key } of isDisputed(part) ? [...part.ours, ...part.theirs] : [part]) indexOf.set(key, at)
  const places = notes.map(({ before }) => indexOf.get(before) ?? parts.length).sort((a, b) => a - b)

  const merged: (string | Hunk)[] = []
  let count = 0
  for (const [at, part] of [...parts, undefined].entries()) {
    const here = notes.slice(
      count,
      partitionPoint(places, (place) => place <= at),
    )
    count += here.length
    for (const { gap, source } of here) merged.push((gap || (merged.length > 0 ? lineBreak : '')) + source)
    if (!part) break
    const before = parts[at - 1]
    const above = here.length > 0 ? 'note' : before && isDisputed(before) ? undefined : before
    if (isDisputed(part)) merged.push(...conflict(part, above, lineBreak))
    else merged.push(joined([part], lineBreak, above))
  }
  return merged
}

function conflict(disputed: Disputed, above: Above, lineBreak: string): Merged {
  const texts = mapThree(disputed, (passages) => joined(passages, lineBreak, above))
  const gaps = mapThree(texts, (text) => /^(?:[ \t]*\r?\n)*/.exec(text)?.[0] ?? '')
  const gap = gaps.ours === gaps.theirs ? gaps.ours : ''
  return [gap, mapThree(texts, (text) => (text.startsWith(gap) ? text.slice(gap.length) : text))]
}

type Above = Matched | 'note' | undefined

function joined(passages: readonly Matched[], lineBreak: string, above?: Above): string {
  return passages.map((one, at) => gapAbove(one, passages[at - 1] ?? above, lineBreak) + one.text).join('')
}

/** Its own, unless it now follows something else: two first items make one list, and two paragraphs stay two. */
function gapAbove({ kind, gap, continues, depth }: Matched, above: Above, lineBreak: string): string {
  if (above === 'note') return gap || lineBreak
  if (!above || continues) return gap
  if (kind === 'item' && above.kind === 'item' && above.depth >= depth) return ''
  return kind === 'text' && (above.kind === 'text' || above.kind === 'item') ? gap || lineBreak : gap
}

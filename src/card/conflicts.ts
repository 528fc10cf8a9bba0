import { partitionPoint } from '../text/collect.js'
import { bomLength, type Line, linesOf } from '../text/lines.js'
import { fencesOf } from '../text/markdown-blocks.js'
import { applySplices, replace, type Span } from '../text/splice.js'
import type { Document } from './document.js'

export type Side = 'ours' | 'theirs'

/** One hunk that git could not merge, markers included; or a leftover marker, whose sides are empty. */
export interface Conflict extends Span, Record<Side, { readonly label: string; readonly text: string }> {
  /** Only where the markers show it. */
  readonly base?: string | undefined
}

const MARKER = /^(<{7,}|\|{7,}|={7,}|>{7,})(?:\s(.*))?$/

/** With a label as git writes it, which an e-mail quoted seven deep does not have. */
const LEFTOVER = /^(?:<{7}|>{7}) (?:\S+|[0-9a-f]{7,} \(.*\)|Updated upstream|Stashed changes)$/
const NO_SIDE = { label: '', text: '' }

/** Every hunk and leftover marker, in order, also in code blocks. */
export function findConflicts(text: string): Conflict[] {
  if (!text.includes('<<<<<<<') && !text.includes('>>>>>>>')) return []
  const hunks = findHunks(text)
  const gaps = [...hunks, { start: text.length }].map(({ start }, index) => [
    hunks[index - 1]?.end ?? bomLength(text),
    start,
  ])
  return [...hunks, ...gaps.flatMap(([start, end]) => findLeftovers([...linesOf(text, start, end)]))].sort(
    (a, b) => a.start - b.start,
  )
}

function findLeftovers(lines: readonly Line[]): Conflict[] {
  const markers = lines.filter((line) => line.text === '=======' || LEFTOVER.test(line.text))
  // On its own, a line of = underlines a heading.
  const isLeftover = ({ text }: Line, index: number): boolean =>
    text[0] !== '=' || markers[index - 1]?.text[0] === '<' || markers[index + 1]?.text[0] === '>'
  return markers.filter(isLeftover).map(({ start, next }) => ({ start, end: next, ours: NO_SIDE, theirs: NO_SIDE }))
}

/** The offsets at which its parts start and end, as far as they have been seen. */
interface OpenHunk {
  size: number
  start: number
  label: string
  ours: number
  oursEnd?: number
  base?: number
  baseEnd?: number
  theirs?: number
}

function findHunks(text: string): Conflict[] {
  const conflicts: Conflict[] = []
  let open: OpenHunk | undefined
  for (const line of linesOf(text, bomLength(text))) {
    const [, marker, label = ''] = MARKER.exec(line.text) ?? []
    if (!marker || (open && marker.length !== open.size)) continue
    if (marker[0] === '<') open = { size: marker.length, start: line.start, label, ours: line.next }
    else if (open && marker[0] !== '>') {
      open.oursEnd ??= line.start
      if (open.theirs !== undefined) continue
      if (marker[0] === '|') open.base ??= line.next
      else [open.baseEnd, open.theirs] = [line.start, line.next]
    } else if (open?.theirs !== undefined) {
      conflicts.push({
        start: open.start,
        end: line.next,
        ours: { label: open.label, text: text.slice(open.ours, open.oursEnd) },
        theirs: { label, text: text.slice(open.theirs, line.start) },
        base: open.base === undefined ? undefined : text.slice(open.base, open.baseEnd),
      })
      open = undefined
    }
  }
  return conflicts
}

/** The hunks that are not examples in a code block. */
export function unresolvedConflicts(document: Document): Conflict[] {
  const conflicts = findConflicts(document.text)
  if (conflicts.length === 0) return conflicts
  const bodyStart = document.frontmatter?.bodyStart ?? 0
  const fences = fencesOf(document.text, bodyStart)
  return conflicts.filter(({ start }) => {
    const fence = fences[partitionPoint(fences, ({ end }) => end <= start)]
    return !fence || start < fence.start
  })
}

/** The text with each hunk replaced by these of its sides, in order. */
export function takeSide(text: string, conflicts: readonly Conflict[], ...sides: Side[]): string {
  return applySplices(
    text,
    conflicts.map((conflict) => replace(conflict, sides.map((side) => conflict[side].text).join(''))),
  )
}

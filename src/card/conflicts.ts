import { bomLength, linesOf } from '../text/lines.js'
import { applySplices, replace, type Span } from '../text/splice.js'
import type { Document } from './document.js'
import { codeBlocksIn } from './markdown.lazy.js'

export type Side = 'ours' | 'theirs'

/** One hunk that git could not merge, markers included. */
export interface Conflict extends Span, Record<Side, { readonly label: string; readonly text: string }> {}

const MARKER = /^(<{7,}|\|{7,}|={7,}|>{7,})(?:\s(.*))?$/

/** Every complete hunk, also in code blocks. */
export function findConflicts(text: string): Conflict[] {
  if (!text.includes('<<<<<<<')) return []
  const conflicts: Conflict[] = []
  let open: { size: number; start: number; label: string; ours: number; oursEnd?: number; theirs?: number } | undefined
  for (const line of linesOf(text, bomLength(text))) {
    const [, marker, label = ''] = MARKER.exec(line.text) ?? []
    if (!marker || (open && marker.length !== open.size)) continue
    if (marker[0] === '<') open = { size: marker.length, start: line.start, label, ours: line.next }
    else if (open && marker[0] !== '>') {
      open.oursEnd ??= line.start
      if (marker[0] === '=') open.theirs ??= line.next
    } else if (open?.theirs !== undefined) {
      conflicts.push({
        start: open.start,
        end: line.next,
        ours: { label: open.label, text: text.slice(open.ours, open.oursEnd) },
        theirs: { label, text: text.slice(open.theirs, line.start) },
      })
      open = undefined
    }
  }
  return conflicts
}

/** The hunks that are not examples in a code block. */
export function unresolvedConflicts(document: Document): Conflict[] {
  const conflicts = findConflicts(document.text)
  const bodyStart = document.frontmatter?.bodyStart ?? 0
  if (conflicts.every(({ start }) => start < bodyStart)) return conflicts
  const code = codeBlocksIn(document.tree)
  return conflicts.filter(({ start }) => !code.some((block) => block.start <= start && start < block.end))
}

export function takeSide(text: string, conflicts: readonly Conflict[], side: Side): string {
  return applySplices(
    text,
    conflicts.map((conflict) => replace(conflict, conflict[side].text)),
  )
}

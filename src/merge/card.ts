// The three-way merge of one card. The driver, `merge` and the options of `merge-conflict` all use it.

import { findConflicts, takeSide, unresolvedConflicts } from '../card/conflicts.js'
import { Document } from '../card/document.js'
import type { Frontmatter } from '../card/frontmatter.js'
import { bomLength, lineBreakOf } from '../text/lines.js'
import { mergeBodies } from './bodies.js'
import { mergeFields } from './fields.js'
import { TWO_CARDS } from './identity.js'
import { areDifferentCards, WriteOrder } from './order.js'
import { mergeText } from './text.js'
import { changedValue, decidingSide, type Hunk, type Merged, mapThree, type Three } from './three-way.js'

const MARKER_SIZE = 7

export interface MergeOptions {
  /** For a cherry-pick or a rebase, where ours need not come from the base. */
  readonly isPick?: boolean | undefined
}

/** The base is empty where there is none. A text whose fields cannot be read is merged by its lines. */
export function mergeCard(given: Three<string>, { isPick = false }: MergeOptions = {}): Merged {
  const side = decidingSide(given)
  if (side) return [given[side]]
  const versions = { ...given, base: withoutHunks(given.base) }
  const lineBreaks = mapThree(versions, (text) => lineBreakOf(text || given.ours))
  const lineBreak = changedValue(lineBreaks)
  const texts = mapThree(versions, (text) => {
    const own = text.slice(bomLength(text))
    return endLine(lineBreakOf(own) === lineBreak ? own : own.replace(/\r?\n/g, lineBreak), lineBreak)
  })
  const bom = changedValue(mapThree(versions, (text) => text.slice(0, bomLength(text))))
  const merged = [bom, ...mergeParts(texts, lineBreak, isPick)].filter((part) => part !== '')
  const last = merged.at(-1)
  const isUnended = changedValue(mapThree(versions, (text) => /[^\n]$/.test(text)))
  return isUnended && typeof last === 'string' ? merged.with(-1, last.replace(/\r?\n$/, '')) : merged
}

function mergeParts(texts: Three<string>, lineBreak: string, isPick: boolean): Merged {
  const frontmatters = mapThree(texts, mergeableFrontmatter)
  const { base, ours, theirs } = frontmatters
  if (!ours || !theirs) return mergeText(texts)
  const order = new WriteOrder({ base, ours, theirs }, isPick)
  if (areDifferentCards(order.ours, order.theirs))
    return [{ ours: texts.ours, theirs: texts.theirs, labels: TWO_CARDS }]
  const part = (cut: (frontmatter: Frontmatter) => [start: number, end?: number]): Three<string> =>
    mapThree(frontmatters, (frontmatter) => frontmatter?.source.slice(...cut(frontmatter)) ?? '')
  return [
    changedValue(part(({ block }) => [0, block.start])),
    ...mergeFields(frontmatters, order, lineBreak),
    changedValue(part(({ block }) => [block.end, block.close.end])),
    ...mergeBodies(
      part(({ bodyStart }) => [bodyStart]),
      order,
      lineBreak,
    ),
  ]
}

/** None where the board cannot read it, or markers stand among its fields. */
export function mergeableFrontmatter(text: string): Frontmatter | undefined {
  const { frontmatter } = Document.fromText(text)
  if (!frontmatter?.fenced || !frontmatter.readable) return undefined
  return findConflicts(text).some(({ start }) => start < frontmatter.bodyStart) ? undefined : frontmatter
}

/** Where two commits have several merge bases, their merge is the base. What is in conflict there has no base. */
function withoutHunks(base: string): string {
  return takeSide(base, unresolvedConflicts(Document.fromText(base)))
}

/** As git writes a conflict. */
export function withMarkers(merged: Merged, size = MARKER_SIZE): string {
  const first = merged.map((part) => (typeof part === 'string' ? part : part.ours + part.theirs)).join('')
  const lineBreak = lineBreakOf(first)
  const section = (sign: string, label: string, text = ''): string =>
    `${sign.repeat(size)}${label && ` ${label}`}${lineBreak}${endLine(text.slice(bomLength(text)), lineBreak)}`
  const marked = ({ ours, base, theirs, labels }: Hunk): string =>
    section('<', labels?.ours ?? 'ours', ours) +
    (base === undefined ? '' : section('|', 'base', base)) +
    section('=', '', theirs) +
    section('>', labels?.theirs ?? 'theirs')
  return merged.map((part) => (typeof part === 'string' ? part : marked(part))).join('')
}

function endLine(text: string, lineBreak: string): string {
  return text === '' || text.endsWith('\n') ? text : text + lineBreak
}

// A card's frontmatter, merged field by field.

import type { Side } from '../card/conflicts.js'
import type { Field } from '../card/field.js'
import { oneOf, STATUSES, type Status, TERMINAL_STATUSES } from '../card/format.js'
import type { Frontmatter } from '../card/frontmatter.js'
import { knownField, RECORD_KEY } from '../card/known-fields.js'
import { recordText } from '../record/append.js'
import { fieldOf, itemPart } from '../record/parts.js'
import { groupBy, unique } from '../text/collect.js'
import { linesOf } from '../text/lines.js'
import { mergeList } from './lists.js'
import type { Lead, WriteOrder } from './order.js'
import { mergeText } from './text.js'
import {
  decidingSide,
  type Hunk,
  hunksOf,
  keyed,
  type Merged,
  mapThree,
  mergedOrder,
  opposite,
  resolved,
  SIDES,
  type Three,
} from './three-way.js'

/** A field, or a line that belongs to none, such as a comment. */
interface Entry {
  readonly text: string
  readonly field?: Field
}

type Versions = Three<Entry | undefined>

/** Stands for the base of a field that two commands have changed: it is like neither side. */
const OTHER_BASE: Entry = { text: '\0' }

/** The lines between the fences. */
export function mergeFields(
  frontmatters: Three<Frontmatter | undefined>,
  order: WriteOrder,
  lineBreak: string,
): Merged {
  const entries = mapThree(frontmatters, (frontmatter) =>
    keyed(frontmatter ? entriesOf(frontmatter) : [], ({ field, text }) => field?.name ?? `\n${text.trim()}`),
  )
  const parts = groupBy(unique(SIDES.flatMap((side) => [...order[side].parts.keys()])), fieldOf)
  const leadsOf = (key: string): Lead[] =>
    unique(
      (parts.get(key) ?? [])
        .filter((part) => order.ours.valueOf(part) !== order.theirs.valueOf(part))
        .map((part) => order.leadOf(part)),
    )
  // A side that the other has seen is the base.
  const versionsOf = (key: string): Versions => {
    const versions = mapThree(entries, (map) => map.get(key))
    const [lead, ...others] = leadsOf(key)
    if (!lead || others.length > 0) return versions
    return { ...versions, base: lead === 'neither' ? OTHER_BASE : versions[opposite(lead)] }
  }
  const byItem = (key: string): string | undefined => {
    const leads = leadsOf(key)
    if (leads.length < 2 && (leads[0] !== 'neither' || parts.get(key)?.includes(key))) return undefined
    const fields = mapThree(entries, (map) => map.get(key)?.field)
    return mergeList(fields, lineBreak, (item) => order.leadOf(itemPart(key, item)))
  }
  const fields = mergedOrder(entries)
    .filter((key) => key !== RECORD_KEY)
    .map(
      (key) =>
        (key === 'reason' ? mergeReason(versionsOf(key), versionsOf('status')) : undefined) ??
        (key === 'assignee' ? mergeHolder(versionsOf) : undefined) ??
        byItem(key) ??
        mergeEntry(versionsOf(key), lineBreak),
    )
  return [...fields, recordText(order.lines, order.strays, lineBreak)]
}

function* entriesOf({ source, block, fields }: Frontmatter): Generator<Entry> {
  let at = block.start
  for (const field of [...fields, undefined]) {
    for (const line of linesOf(source, at, field?.start ?? block.end))
      yield { text: source.slice(line.start, line.next) }
    if (field) yield { text: source.slice(field.start, field.end), field }
    at = field?.end ?? at
  }
}

function mergeEntry(versions: Versions, lineBreak: string): string | Hunk {
  const texts = textsOf(versions)
  const fields = mapThree(versions, (entry) => entry?.field)
  const name = (fields.ours ?? fields.theirs)?.name
  const bytesDecide = decidingSide(texts)
  if (bytesDecide || name === undefined) return texts[bytesDecide ?? 'ours']

  const side = name === 'status' ? statusSide(versions) : valueSide(name, versions)
  if (side) return texts[side]
  const joined = versions.base === OTHER_BASE ? undefined : (mergeList(fields, lineBreak) ?? mergeLongValue(texts))
  return joined ?? { ours: texts.ours, theirs: texts.theirs, field: name }
}

/** A text or a mapping of several lines that was changed in two places. Two additions might repeat a key. */
function mergeLongValue(texts: Three<string>): string | undefined {
  const lengths = mapThree(texts, (text) => text.trimEnd().split('\n').length)
  if (lengths.base === 1 || SIDES.every((side) => lengths[side] > lengths.base)) return undefined
  const merged = mergeText(texts)
  return hunksOf(merged).length === 0 ? resolved(merged) : undefined
}

/** Where a side has changed only how the value is written, or the later time holds. */
function valueSide(name: string, versions: Versions): Side | undefined {
  const values = mapThree(versions, (entry) => entry?.field?.texts.join('\n') ?? entry?.text ?? '')
  const side = decidingSide(values)
  if (side || knownField(name)?.merges !== 'latest') return side
  const { ours, theirs } = mapThree(values, (value) => (value === '' ? -Infinity : Date.parse(value)))
  return theirs > ours ? 'theirs' : theirs <= ours ? 'ours' : undefined
}

/** Finishing a card outranks another active status, unless both were given by commands. */
function statusSide(versions: Versions): Side | undefined {
  const values = mapThree(versions, (entry) => statusIn(entry) ?? entry?.text)
  const isFinished = mapThree(values, (value) => oneOf(TERMINAL_STATUSES, value) !== undefined)
  const finishers = SIDES.filter((side) => isFinished[side] && !isFinished.base)
  return decidingSide(values) ?? (finishers.length === 1 && versions.base !== OTHER_BASE ? finishers[0] : undefined)
}

/** Where only one side is `blocked`, the reason goes the way of the status. */
function mergeReason(reasons: Versions, statuses: Versions): string | Hunk | undefined {
  const blocked = SIDES.filter((side) => statusIn(statuses[side]) === 'blocked')
  const { base, ours, theirs } = textsOf(reasons)
  if (blocked.length !== 1 || ours === theirs) return undefined
  const side = statusSide(statuses)
  if (!side) return { ours, theirs, field: 'reason' }
  const own = side === 'ours' ? ours : theirs
  return side === blocked[0] && own === base ? undefined : own
}

/** Of two claims by 0.3.0, the one that took the card over last holds it, unless the other side has finished it. */
function mergeHolder(versionsOf: (key: string) => Versions): string | undefined {
  const names = textsOf(versionsOf('assignee'))
  const times = mapThree(versionsOf('takenOver'), (entry) => Date.parse(entry?.field?.text ?? '') || 0)
  if (decidingSide(names) || times.ours === times.theirs) return undefined
  const [taker, other] = times.ours > times.theirs ? (['ours', 'theirs'] as const) : (['theirs', 'ours'] as const)
  const isFinished = oneOf(TERMINAL_STATUSES, statusIn(versionsOf('status')[other])) !== undefined
  return times[taker] > times.base && !isFinished ? names[taker] : undefined
}

function textsOf(versions: Versions): Three<string> {
  return mapThree(versions, (entry) => entry?.text ?? '')
}

function statusIn(entry: Entry | undefined): Status | undefined {
  return oneOf(STATUSES, entry?.field?.text)
}

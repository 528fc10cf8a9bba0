// A markdown file of tasks, such as TODO.md or the tasks.md of spec-kit or Kiro.

import type { Status } from '../../../card/format.js'
import { unique } from '../../../text/collect.js'
import { type OutlineLine, outlineOf } from '../../../text/markdown-blocks.js'
import { nameOf } from '../../../text/paths.js'
import { plural, quoted, truncatedList } from '../../../text/words.js'
import { fingerprint } from '../../fingerprint.lazy.js'
import {
  dottedParent,
  type Reader,
  type Reading,
  type SourceFile,
  type SourceStatus,
  type SourceTask,
  Unreadable,
} from '../../source.js'
import { isFinished } from '../../status.js'
import { type Entry, entriesIn, isBoldTitle } from './entries.js'
import { settleIds } from './marks.js'
import { dependencyReader, MAX_PHASE_LINKS, phaseLinks, phaseOf } from './order.js'
import { isBoxItem, labelOf, markTasks, priorityOfHeading, sectionsIn, statusOfGroup } from './sections.js'
import { unsureStatusIn } from './signs.js'

const FRONTMATTER = /^---\n\w+:.*(?:\n.+)*?\n---\n/
const SPEC_KIT_ITEM = /^\[.\] \W*T\d{3}/
const KIRO = /^\s*- _Requirements: /m
const NOT_OPEN: readonly (Status | undefined)[] = ['done', 'cancelled', 'blocked', 'paused']

export const readChecklist: Reader = (files, reading) => {
  for (const file of files) reading.attempt(file.path, () => readList(file, reading))
}

function readList({ path, text, name = path }: SourceFile, reading: Reading): void {
  const frontmatter = FRONTMATTER.exec(text)?.[0] ?? ''
  const lines = outlineOf(text, frontmatter.length, { loose: true })
  const firstNumber = frontmatter.split('\n').length
  const numbers = new Map(lines.map((line, index) => [line, firstNumber + index]))
  const boxes = lines.filter(isBoxItem)
  const isSpecKit = boxes.some(({ content }) => SPEC_KIT_ITEM.test(content))
  const sections = sectionsIn(lines)
  if (!isSpecKit) markTasks(sections)
  const shape = { hasBoxes: boxes.length > 0, isKiro: name.includes('.kiro/') || KIRO.test(text) }
  const { entries, leftOut } = entriesIn(sections, shape)
  if (entries.length === 0) throw new Unreadable('it has no checklist item, such as "- [ ] text"')
  settleIds(entries.map(({ marks }) => marks))

  const list = (name.startsWith('../') ? nameOf(name) : name).toLowerCase()
  const tasks = new Map<Entry, SourceTask>()
  for (const entry of entries)
    tasks.set(entry, taskOf(entry, entry.parent && tasks.get(entry.parent), `${path}:${numbers.get(entry.line)}`, list))
  const all = [...tasks.values()]
  const waitsIn = dependencyReader(all)
  const phased = phaseLinks(all)
  for (const [{ marks }, task] of tasks) {
    const waits = waitsIn(unique(marks.dependencies))
    const earlier = isSpecKit ? (phased.get(task) ?? []) : []
    reading.add({ ...task, ...waits, follows: [...(waits.follows ?? []), ...earlier] })
  }

  const notices = [...howItWasRead(entries), ...phaseNotices(phased, isSpecKit), ...leftOutNotices(leftOut, numbers)]
  reading.warnings.push(...notices.map((notice) => `${path}: ${notice}`))
}

function taskOf(entry: Entry, parent: SourceTask | undefined, where: string, list: string): SourceTask {
  const { marks, groups, body } = entry
  const headings = groups.flatMap((group) => labelOf(group) ?? [])
  return {
    // Its line moves, so an item with no id is known again by its words and those of the items around it.
    id: marks.id ?? fingerprint(`${parent?.id ?? ''}\n${marks.title.replace(/\s+/g, ' ')}`),
    lacksId: marks.id === undefined,
    formerly: formerIdentity(entry, parent?.formerly?.id ?? list),
    heading: headings.at(-1),
    where,
    title: marks.title,
    ...statusOfEntry(entry, parent),
    body: [body.join('\n')],
    priority: marks.priority ?? groups.map(priorityOfHeading).findLast(Boolean),
    labels: unique([...headings, ...marks.labels]),
    assignees: marks.assignees,
    deadline: marks.deadline,
    nestedIn: parent?.where,
    impliedParent: marks.id && dottedParent(marks.id),
  }
}

/** As 0.3.0 read an item. It took no heading for a task. */
function formerIdentity({ line, box, written }: Entry, around: string): SourceTask['formerly'] {
  if (line.kind !== 'item') return undefined
  const title = box ? written : written.replace(/^~~([^~]+)~~$/, '$1')
  return { id: fingerprint(`${around}\n${title.replace(/\s+/g, ' ')}`), title }
}

/** Its own box goes first, then its own words, then what it is under. An empty box is never ticked by a heading. */
function statusOfEntry({ box, marks, groups, groupStatus }: Entry, parent: SourceTask | undefined): SourceStatus {
  if (box && !box.isEmpty) return box.stated
  const { stated } = marks
  if (stated && box && isFinished(stated.status))
    return { ...stated, unknownStatus: stated.unknownStatus ?? `${stated.status}, with an empty box` }
  if (stated) return stated
  if (!box && parent && isFinished(parent.status)) return { status: parent.status }
  // That a plan is in progress says nothing of one task.
  const isNotOpen = NOT_OPEN.includes(statusOfGroup(groupStatus ?? ''))
  const heading = groups.findLast(statusOfGroup) ?? (isNotOpen ? groupStatus : undefined)
  const status = statusOfGroup(heading ?? '') ?? 'drafting'
  if (box && status === 'done') return { status: 'drafting', unknownStatus: `[ ] under ${heading}` }
  return { status, unknownStatus: heading ?? unsureStatusIn(marks.title) }
}

/** Nothing where each task is an item with a box. */
function howItWasRead(entries: readonly Entry[]): string[] {
  const unboxed = entries.filter(({ box, line }) => !box || line.kind !== 'item')
  const some = (what: string, isItem: boolean): string[] => {
    const titles = unboxed.flatMap(({ line, marks }) => ((line.kind === 'item') === isItem ? quoted(marks.title) : []))
    return titles.length > 0 ? [`${what} (${titles.length}): ${truncatedList(titles)}`] : []
  }
  return [
    ...some('headings are taken for tasks, with what is below each as its fields and text', false),
    ...some('it has no "- [ ]" item, so each list item is taken for a task', true),
    ...(unboxed.some(({ line, body }) => line.kind === 'item' && isBoldTitle(line) && body.join('') !== '')
      ? ['the items below a bold title are taken for its text']
      : []),
  ]
}

function phaseNotices(phased: ReadonlyMap<SourceTask, readonly string[]>, isSpecKit: boolean): string[] {
  const [first] = phased.keys()
  if (!first) return []
  const from = quoted(phaseOf(first) ?? '')
  if (!isSpecKit) return [`its phases are only labels, so the tasks from ${from} on do not wait for the earlier ones`]
  const isCut = [...phased.values()].some(({ length }) => length === MAX_PHASE_LINKS)
  return [
    `from ${from} on, each task depends on the ${isCut ? `last ${MAX_PHASE_LINKS} ` : ''}open tasks of the phase before`,
  ]
}

function leftOutNotices(lines: readonly OutlineLine[], numbers: ReadonlyMap<OutlineLine, number>): string[] {
  const listed = truncatedList(
    lines.map((line) => String(numbers.get(line))),
    10,
  )
  return lines.length > 0 ? [`left out ${plural(lines.length, 'line')} outside any task: ${listed}`] : []
}

// What a heading is: a task, or a group that gives its tasks a label, a status or a priority.

import type { Status } from '../../../card/format.js'
import { statusNamed } from '../../../fixers/guess-status.js'
import { groupBy } from '../../../text/collect.js'
import type { OutlineLine } from '../../../text/markdown-blocks.js'
import { type Attribute, attributesIn, saysFinished } from '../attributes.js'
import { boxIn } from './boxes.js'
import { marksIn, priorityIn } from './marks.js'

export interface Section {
  /** None for what is above the first heading. */
  readonly heading: OutlineLine | undefined
  readonly name: string
  readonly level: number
  readonly parent: Section | undefined
  /** Up to the next heading of any level. */
  readonly lines: OutlineLine[]
  isTask: boolean
  /** The value of its `Status:` line. */
  stated?: string | undefined
}

const BOLD_LEVEL = 7
const GENERIC = /^(?:to.?dos?|tasks?)(?: list)?$|^implementation plan$/i
const ABOUT_THE_LIST =
  /^(?:notes?|overview|summary|(?:\w+ )?legend|about|references?|links|contents|how to use.*|format|context|background|out of scope|non.goals|current state(?: analysis)?|information gathered|(?:dependent )?files (?:to (?:be )?\w+|changed|modified))$/i
/** It says more than the status, so it is a label too. */
const DONE_GROUP =
  /^(?:already )?(?:done|completed|finished|shipped|implemented|fixed|resolved)(?: (?:features|bugs|issues|steps|fixes))?(?: (?:in|on|this|last|so far)\b.*|\W+v?\d.*)?$/i
const STATUS_HEADINGS: readonly (readonly [Status, RegExp])[] = [
  ['done', /^(?:recently )?(?:done|completed?|finished|shipped|resolved|closed|archived?)$/i],
  ['cancelled', /^(?:cancell?ed|won.?t (?:do|fix)|dropped|rejected|not doing|abandoned)$/i],
  ['processing', /^(?:in.progress|doing|wip)$/i],
  ['validating', /^(?:in|needs|awaiting) review$/i],
  ['blocked', /^(?:blocked|waiting)(?: (?:on|for|by)\b.*)?$/i],
  ['paused', /^(?:on.hold|paused|deferred|postponed|parked|someday(?:\W+maybe)?|icebox)$/i],
]

export function sectionsIn(lines: readonly OutlineLine[]): Section[] {
  const sections: Section[] = [{ heading: undefined, name: '', level: 0, parent: undefined, lines: [], isTask: false }]
  for (const [index, line] of lines.entries()) {
    const last = sections.at(-1) as Section
    const level = line.parent ? 0 : line.level || (isBoldHeading(lines, index) ? BOLD_LEVEL : 0)
    if (level === 0 && line.kind !== 'underline') last.lines.push(line)
    if (level === 0 && line.kind === 'text' && !line.parent)
      last.stated ??= attributesIn(line.content).attributes.find(({ name }) => name === 'status')?.value
    if (level === 0) continue
    let parent = last
    while (parent.parent && parent.level >= level) parent = parent.parent
    const name = line.content.replace(/^#+\s*|\s#+\s*$/g, '').trim()
    sections.push({ heading: line, name, level, parent, lines: [], isTask: false })
  }
  return sections
}

/** `**3. Mend the gate**`, above its fields. */
function isBoldHeading(lines: readonly OutlineLine[], index: number): boolean {
  const { kind, content } = lines[index] as OutlineLine
  if (kind !== 'text' || !/^\*\*[^*]*[^*:]\*\*(?!:)/.test(content) || lines[index - 1]?.kind === 'text') return false
  const next = lines.slice(index + 1, index + 3).find((line) => line.kind !== 'blank')
  return /^\*\*[A-Z]*-?\d+[.):] /.test(content) || attributesIn(next?.content ?? '').attributes.length > 0
}

/** A heading is a task if it has fields, a box or an id of its own, or stands beside such a one and groups no tasks. */
export function markTasks(sections: readonly Section[]): void {
  const [, first, ...rest] = sections
  const isTitle = (section: Section): boolean =>
    section === first && rest.every(({ level }) => level > first.level) && (rest.length > 0 || first.level === 1)
  const candidates = sections.filter(
    (one) => one.heading && one.name !== '' && !isTitle(one) && !isFixedGroup(one.name),
  )
  const hasItems = sections.some(({ lines }) => lines.some(({ kind }) => kind === 'item'))
  const parents = new Set(sections.map(({ parent }) => parent))
  for (const section of candidates) {
    const isBare = !parents.has(section) && !section.lines.some(({ kind }) => kind === 'item')
    section.isTask =
      hasFields(section) ||
      boxIn(section.name) !== undefined ||
      (isBare && (!hasItems || marksIn(section.name).id !== undefined))
  }
  const groups = new Set(sections.flatMap((one) => (one.isTask || one.lines.some(isBoxItem) ? around(one) : [])))
  for (const siblings of groupBy(candidates, ({ parent }) => parent).values()) {
    const levels = new Set(siblings.flatMap(({ isTask, level }) => (isTask ? level : [])))
    for (const one of siblings) one.isTask ||= levels.has(one.level) && !groups.has(one)
  }
}

export function isBoxItem({ kind, content }: OutlineLine): boolean {
  return kind === 'item' && boxIn(content) !== undefined
}

/** Itself and those that it is in, the outermost first. */
export function around(section: Section): Section[] {
  return section.parent ? [...around(section.parent), section] : []
}

/** One alone must be short or plain: `- Status: show it in the bar` is a task. */
function hasFields({ lines }: Section): boolean {
  const attributes = lines.flatMap((line) =>
    line.parent || line.verbatim ? [] : attributesIn(line.content).attributes,
  )
  const isField = (attribute: Attribute): boolean => {
    const { name, value } = attribute
    if (name === 'text' || name === 'finished' || value === '') return saysFinished(attribute)
    return value.split(' ').length <= 3 || Boolean(priorityIn(value) ?? statusNamed(value))
  }
  const isBold = lines.some(({ content }) => content.startsWith('**') && attributesIn(content).attributes.length > 0)
  return attributes.some(isField) || (isBold && attributes.length > 1 && !lines.some(isBoxItem))
}

function isFixedGroup(name: string): boolean {
  return (
    isAboutTheList(name) ||
    GENERIC.test(wordsOf(name)) ||
    statusOfHeading(name) !== undefined ||
    /^(?:description|details|acceptance criteria|status|priority|dependencies)$/i.test(wordsOf(name))
  )
}

export function isAboutTheList(name: string): boolean {
  return ABOUT_THE_LIST.test(wordsOf(name))
}

/** What a heading says of the tasks below it, by its name or by a mark on it: `Billing (on hold)`. */
export function statusOfGroup(name: string): Status | undefined {
  // An emoji before a heading is often only its icon.
  const { stated, dependencies } = marksIn(name.replace(/^[^\p{L}\p{N}~*[(]+/u, ''))
  const marked = stated?.status === 'processing' ? undefined : stated?.status
  const named = statusOfHeading(name) ?? (DONE_GROUP.test(wordsOf(name)) ? 'done' : undefined)
  return (
    named ??
    marked ??
    (dependencies.length > 0 && /\b(?:blocked|waiting|on hold)\b/i.test(name) ? 'blocked' : undefined)
  )
}

function statusOfHeading(name: string): Status | undefined {
  const words = wordsOf(name).replace(/ (?:tasks|items|work)$/i, '')
  return STATUS_HEADINGS.find(([, pattern]) => pattern.test(words))?.[0]
}

export function priorityOfHeading(name: string): string | undefined {
  const labelled = /\bpriority: ?(P[0-4]|critical|urgent|high|medium|low)\b/i.exec(name)?.[1]
  return labelled ?? /^P[0-4]\b|^(?:critical|urgent|high|medium|low)(?=(?:.priority\b.*)?$)/i.exec(wordsOf(name))?.[0]
}

/** None for a heading that says only that these are tasks, or what status they have now. */
export function labelOf(name: string): string | undefined {
  if (GENERIC.test(wordsOf(name)) || statusOfHeading(name)) return undefined
  return name.replace(/^[*_]+|(?<![*_:#\s])[*_:#\s]+$/g, '') || undefined
}

/** Without its emoji, emphasis and remarks in brackets. */
function wordsOf(name: string): string {
  return /[\p{L}\p{N}](?:[^(]*[\p{L}\p{N}])?/u.exec(name)?.[0] ?? ''
}

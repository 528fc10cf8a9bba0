// The tasks of a markdown file, and the lines that belong to each.

import type { OutlineLine } from '../../../text/markdown-blocks.js'
import { attributesIn } from '../attributes.js'
import { type Box, boxIn } from './boxes.js'
import { type Marks, marksIn, takeAttribute } from './marks.js'
import { around, isAboutTheList, type Section } from './sections.js'
import { isOnlyWait, waitsInLine } from './signs.js'
import { continuationOf, titleAndRest } from './wrapped.js'

export interface Entry {
  readonly line: OutlineLine
  readonly box: Box | undefined
  /** Its first line, less the bullet or `#` and the box. */
  readonly written: string
  readonly marks: Marks
  readonly parent: Entry | undefined
  /** The headings and the items with no box that it is under and that are no tasks, the outermost first. */
  readonly groups: readonly string[]
  /** What a line such as `Status: Done` says below the nearest of those headings that has one. */
  readonly groupStatus: string | undefined
  readonly body: string[]
}

export interface Shape {
  readonly hasBoxes: boolean
  readonly isKiro: boolean
}

const CRITERIA = /^\W*(?:acceptance|(?:\w+ )?criteria|definition of done|done when)\b[^.]{0,12}$/i
/** Kiro's mark directly after the box. */
const OPTIONAL = /^\\?\* /

export function entriesIn(sections: readonly Section[], shape: Shape): { entries: Entry[]; leftOut: OutlineLine[] } {
  const entries = new Map<OutlineLine, Entry>()
  const leftOut = new Set<OutlineLine>()
  const inTitles = new Set<OutlineLine>()
  let groupStatus: string | undefined

  const add = (
    line: OutlineLine,
    text: string,
    parent: Entry | undefined,
    groups: readonly string[],
    more: readonly OutlineLine[] = [],
  ): void => {
    const box = boxIn(text, shape.isKiro)
    const own = box?.text ?? text
    const marks = marksIn([own.replace(OPTIONAL, ''), ...more.map(({ content }) => content.trim())].join(' '))
    const [title, ...body] = more.length > 0 ? titleAndRest(marks.title) : [marks.title]
    marks.title = title
    for (const one of more) inTitles.add(one)
    if (OPTIONAL.test(own)) marks.labels.push('optional')
    entries.set(line, { line, box, written: own.trim(), marks, parent, groups, groupStatus, body })
  }
  const ownerAmong = (lines: readonly (OutlineLine | undefined)[]): Entry | undefined =>
    lines.map((line) => line && entries.get(line)).findLast(Boolean)

  for (const section of sections) {
    const path = around(section)
    const headings = path.flatMap(({ isTask, name }) => (isTask ? [] : name))
    groupStatus = path.map((one) => (one.isTask ? undefined : one.stated)).findLast(Boolean)
    const outer = ownerAmong(path.map(({ heading }) => heading))
    if (section.heading && section.isTask) add(section.heading, section.name, outer, outer?.groups ?? headings)
    else if (section.heading) outer?.body.push(section.heading.content)
    const ofSection = ownerAmong([section.heading]) ?? outer
    const takesPlainItems = !shape.hasBoxes && !ofSection && !headings.some(isAboutTheList)
    let isInCriteria = CRITERIA.test(section.name)

    for (const [index, line] of section.lines.entries()) {
      if (inTitles.has(line)) continue
      const above = itemsAround(line)
      const owner = ownerAmong(above) ?? ofSection
      const { attributes, isWhole } = attributesIn(line.verbatim ? '' : line.content)
      const waits = line.verbatim || attributes.length > 0 ? [] : waitsInLine(line.content)
      const box = line.kind === 'item' ? boxIn(line.content) : undefined
      if (!line.parent && !box && line.kind !== 'blank')
        isInCriteria = CRITERIA.test(line.content) || (isInCriteria && !/:\W*$/.test(line.content))
      const isCriterion =
        owner &&
        (above.some((item) => !entries.has(item) && CRITERIA.test(item.content)) ||
          (isInCriteria && owner === ofSection))
      const isPlainTask =
        takesPlainItems &&
        line.kind === 'item' &&
        !line.verbatim &&
        !(owner && (attributes.length > 0 || isOnlyWait(line.content) || isBoldTitle(owner.line)))
      if (!isCriterion && (box ? box.text : isPlainTask ? line.content : '').trim() !== '') {
        const groups = owner ? [] : above
        for (const group of groups) leftOut.delete(group)
        const names = owner?.groups ?? [...headings, ...groups.map(({ content }) => content)]
        add(line, line.content, owner, names, continuationOf(section.lines, index))
      } else if (owner) {
        const isOwn = line.parent === undefined ? section.isTask : line.parent === owner.line
        const taken = isOwn ? attributes.map((attribute) => takeAttribute(owner.marks, attribute)) : []
        if (isOwn && !isCriterion) owner.marks.dependencies.push(...waits)
        const isField = isOwn && isWhole && taken.every(Boolean)
        if (!isField && (line.parent || line.kind !== 'rule')) owner.body.push(withoutMargin(line, owner.line))
      } else if (line.kind !== 'blank' && line.kind !== 'rule') leftOut.add(line)
    }
  }
  return { entries: [...entries.values()], leftOut: [...leftOut] }
}

/** It is a heading in all but form. A short one with no number is more often a group's name, such as `**Frontend**`. */
export function isBoldTitle({ text, content }: OutlineLine): boolean {
  return /^\*\*[^*]*[^*:]\*\*\s*$/.test(content) && (/^\s*\d/.test(text) || content.trim().split(' ').length > 2)
}

/** The outermost first. */
function itemsAround(line: OutlineLine): OutlineLine[] {
  const items: OutlineLine[] = []
  for (let item = line.parent; item; item = item.parent) items.push(item)
  return items.reverse()
}

function withoutMargin({ text, indent }: OutlineLine, owner: OutlineLine): string {
  const margin = owner.kind === 'item' ? owner.indent + owner.text.trimStart().length - owner.content.length : 0
  return text.trim() === '' ? '' : ' '.repeat(Math.max(0, indent - margin)) + text.trimStart()
}

// A markdown checklist, such as TODO.md. It is read line by line, as people nest more loosely than markdown allows.

import type { Status } from '../../card/format.js'
import { nameOf } from '../../text/paths.js'
import { plural, truncatedList } from '../../text/words.js'
import { CHECKLIST_ITEM } from '../formats.js'
import {
  type Reader,
  type Reading,
  type SourceFile,
  type SourceStatus,
  type SourceTask,
  Unreadable,
} from '../source.js'
import { fingerprint } from './fingerprint.lazy.js'

const MARKS: Readonly<Record<string, Status>> = { '': 'drafting', x: 'done', '-': 'cancelled', '/': 'processing' }

const BULLET = /^(?:[-*+]|\d{1,9}[.)])\s+/
/** Not a link such as `[x](url)`, nor a citation such as `[1]`. */
const BOX = /^\[\s?([xX]|[^\p{L}\p{N}\s[\]])?\s?\](?![([])/u
const STRUCK_OUT = /^~~([^~]+)~~$/
const FRONTMATTER = /^---\n\w+:.*(?:\n.+)*?\n---\n/
const HEADING = /^#{1,6}\s+(.*)/
const UNDERLINE = /^(?:=+|-{2,})\s*$/
const RULE = /^(?:[-*_=]\s*){2,}$/
const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/

/** A list item that later lines may belong to. */
interface OpenItem {
  readonly indent: number
  /** Its own task, or else that of the nearest item around it that has one. */
  readonly owner: Entry | undefined
  /** An item with no box and no task around it groups those below it, as a heading does. */
  readonly group?: { readonly name: string; readonly line: number }
}

interface Entry {
  readonly task: Omit<SourceTask, 'body'> & { readonly body: string[] }
  /** Where its text starts. */
  readonly margin: number
  readonly lines: string[]
}

export const readChecklist: Reader = (files, reading) => {
  for (const file of files) reading.attempt(file.path, () => readItems(file, reading))
}

function readItems({ path, text, name = path }: SourceFile, reading: Reading): void {
  const lines = text.split('\n').map((line) => line.replace(/^\s+/, (space) => space.replaceAll('\t', '    ')))
  // Two lists of one project may have the same item. A list outside the project has no fixed path from it.
  const list = (name.startsWith('../') ? nameOf(name) : name).toLowerCase()
  const isPlainList = !CHECKLIST_ITEM.test(text)
  const entries: Entry[] = []
  const open: OpenItem[] = []
  const leftOut = new Set<number>()
  let heading: string | undefined
  let closer: RegExp | undefined

  const keep = (line: string, number: number): void => {
    const owner = open.at(-1)?.owner
    if (owner) owner.lines.push(line.slice(Math.min(owner.margin, Math.max(0, line.search(/\S/)))))
    else if (line.trim() !== '' && !RULE.test(line.trim())) leftOut.add(number)
  }

  for (const [index, line] of lines.entries()) {
    const number = index + 1
    const content = line.trim()
    if (closer || content === '') {
      if (closer?.test(content)) closer = undefined
      keep(line, number)
      continue
    }
    const indent = line.search(/\S/)
    const bullet = RULE.test(content) ? undefined : BULLET.exec(content)?.[0]
    const rest = content.slice(bullet?.length ?? 0)
    const fence = FENCE.exec(rest)?.[0]
    const startsBlock = bullet ?? fence ?? (HEADING.test(content) || RULE.test(content) || content.startsWith('<!--'))
    // A line of prose directly below an item goes on with it, however it is indented.
    if (startsBlock || lines[index - 1]?.trim() === '') while (indent <= (open.at(-1)?.indent ?? -1)) open.pop()
    if (index === 0 && FRONTMATTER.test(text)) closer = /^---$/
    else if (fence) closer = new RegExp(`^${fence}+$`)
    else if (/^<!--(?!.*-->)/.test(rest)) closer = /-->/

    const owner = open.at(-1)?.owner
    const margin = indent + (bullet?.length ?? 0)
    const item = bullet === undefined ? undefined : itemIn(rest, isPlainList && fence === undefined)
    const isUnderlined = !startsBlock && open.length === 0 && UNDERLINE.test(lines[index + 1] ?? '')
    if (item?.title) {
      const groups = open.flatMap(({ group }) => group ?? [])
      for (const group of groups) leftOut.delete(group.line)
      const task = {
        // An item has no id, and its line moves. It is known again by its text and that of the items around it.
        id: fingerprint(`${owner?.task.id ?? list}\n${item.title.replace(/\s+/g, ' ')}`),
        where: `${path}:${number}`,
        ...item,
        body: [],
        labels: [heading ?? [], groups.map((group) => group.name)].flat(),
        nestedIn: owner?.task,
      }
      const entry = { task, margin, lines: [] }
      entries.push(entry)
      open.push({ indent, owner: entry })
    } else if (!owner && (isUnderlined || HEADING.test(content))) {
      heading = asLabel(HEADING.exec(content)?.[1] ?? content)
    } else {
      keep(line, number)
      const group = owner || item ? undefined : { name: asLabel(rest), line: number }
      if (bullet !== undefined) open.push({ indent, owner, group })
    }
  }

  if (entries.length === 0) throw new Unreadable('it has no checklist item, such as "- [ ] text"')
  for (const { task, lines: own } of entries) {
    task.body.push(own.join('\n'))
    reading.add(task)
  }
  if (isPlainList) reading.warnings.push(`${path} has no "- [ ]" item, so each list item is taken for a task`)
  if (leftOut.size > 0) {
    const numbers = truncatedList([...leftOut].map(String), 10)
    reading.warnings.push(`${path}: left out ${plural(leftOut.size, 'line')} outside any item: ${numbers}`)
  }
}

/** `text` follows a bullet. */
function itemIn(text: string, needsNoBox: boolean): (SourceStatus & { title: string }) | undefined {
  const [box, mark = ''] = BOX.exec(text) ?? []
  if (box !== undefined) {
    const status = MARKS[mark.toLowerCase()]
    return {
      title: text.slice(box.length).trim(),
      status: status ?? 'drafting',
      unknownStatus: status ? undefined : box,
    }
  }
  if (!needsNoBox) return undefined
  const struckOut = STRUCK_OUT.exec(text)?.[1]
  return { title: struckOut ?? text, status: struckOut ? 'done' : 'drafting' }
}

function asLabel(text: string): string {
  return text.replace(/^[*_]+|(?<![*_:#\s])[*_:#\s]+$/g, '')
}

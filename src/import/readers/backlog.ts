// Backlog.md: one markdown file a task, in folders that say whether it is a draft or was deleted.

import { stemOf } from '../../board/names.js'
import { foldKey } from '../../card/keys.js'
import { nameOf } from '../../text/paths.js'
import { byCodeUnit } from '../../text/words.js'
import { idKey } from '../formats.js'
import { parseSourceYaml, SourceRecord } from '../record.js'
import {
  dottedParent,
  type Reader,
  type SourceComment,
  type SourceFile,
  type SourceStatus,
  type SourceTask,
  Unreadable,
} from '../source.js'
import { isFinished, type StatusTable, statusOf } from '../status.js'
import { statedIn } from './attributes.js'
import { readTaskFile } from './task-file.js'

const STATUSES: StatusTable = {
  todo: 'drafting',
  inprogress: 'processing',
  draft: 'paused',
  wontdo: 'cancelled',
  wontfix: 'cancelled',
}

const FILE_NAME = /^([a-z][\w-]*?-\d+(?:\.\d+)*)(?: - (.*))?$/i
const MARKER = /^<!-- ((?:SECTION:\w+)|AC|DOD|COMMENTS):(BEGIN|END) -->\s*$/i
const COMMENT_FIELDS = String.raw`((?:(?:author|created|index):.*\n){0,3})`
const COMMENT = new RegExp(String.raw`^${COMMENT_FIELDS}---[ \t]*\n([^]*?)^---[ \t]*$`, 'gim')
const OLDER_COMMENT = new RegExp(
  String.raw`^<!-- COMMENT:BEGIN -->\n${COMMENT_FIELDS}([^<]*(?:<(?!!-- COMMENT:)[^<]*)*)<!-- COMMENT:END -->`,
  'gim',
)

export const readBacklog: Reader = (files, reading) => {
  const isConfig = ({ path }: SourceFile): boolean => /\.ya?ml$/i.test(path)
  let workflow: string[] = []
  for (const { path, text } of files.filter(isConfig)) {
    // Their own reader takes this file line by line, so the rest of it need not be YAML.
    const statuses = /^statuses:.*(?:\n[ \t]*-.*)*/im.exec(text)?.[0]
    if (statuses)
      reading.attempt(path, () => {
        workflow = new SourceRecord(parseSourceYaml(statuses)).words('statuses')
      })
  }
  const isMilestone = ({ path }: SourceFile): boolean => /(?:^|\/)milestones\/[^/]+$/i.test(path)
  const milestones = new Map<string, string>()
  for (const { path, text } of files.filter(isMilestone)) {
    reading.attempt(path, () => {
      const { fields } = readTaskFile(text)
      const [id, title] = [fields?.word('id'), fields?.word('title')]
      if (id && title) milestones.set(idKey('backlog', id), title)
    })
  }
  const padded = ({ path }: SourceFile): string =>
    nameOf(path)
      .toLowerCase()
      .replace(/\d+/g, (digits) => digits.padStart(9, '0'))
  const inOrder = files
    .filter((file) => !isConfig(file) && !isMilestone(file))
    .map((file) => ({ file, key: padded(file) }))
    .sort((a, b) => byCodeUnit(a.key, b.key))
  for (const { file } of inOrder) reading.attempt(file.path, () => reading.add(taskIn(file, workflow, milestones)))
}

function taskIn(
  { path, text, name = path }: SourceFile,
  workflow: readonly string[],
  milestones: ReadonlyMap<string, string>,
): SourceTask {
  const { fields = new SourceRecord({}), comments, body } = readTaskFile(text)
  const [, namedId, namedTitle] = FILE_NAME.exec(stemOf(nameOf(path))) ?? []
  const id = fields.word('id') ?? namedId
  if (id === undefined) throw new Unreadable('it is no task: it has no id, in its frontmatter or in its name')
  const isRetired = /(?:^|\/)archive\/(?:tasks|drafts)\/[^/]+$/i.test(name)
  const word = fields.word('status') ?? statedIn(body, 'status')
  const milestone = fields.word('milestone')
  const own = statusIn(workflow, word)
  const isDraft = /^draft-/i.test(id) || /(?:^|\/)drafts\/[^/]+$/i.test(name)
  const isCompleted = /(?:^|\/)completed\/[^/]+$/i.test(name)
  const byPlace = isRetired ? 'cancelled' : isCompleted ? 'done' : isDraft ? 'paused' : undefined
  const overruled = byPlace !== undefined && byPlace !== own.status && !isFinished(own.status)
  const parts = partsOf(body)
  return {
    id,
    where: path,
    title: fields.text('title') ?? namedTitle?.replaceAll('-', ' '),
    ...(overruled ? { status: byPlace } : own),
    body: [...parts.body, ...comments],
    comments: parts.comments,
    category: fields.word('type'),
    priority: fields.word('priority'),
    labels: fields.words('labels'),
    assignees: fields.words('assignee').map(withoutAt),
    requester: fields.words('reporter').map(withoutAt).join(', '),
    milestone: milestone && (milestones.get(idKey('backlog', milestone)) ?? milestone),
    artifacts: [...fields.words('references'), ...fields.words('documentation')],
    created: isoDate(fields.word('created_date')),
    updated: isoDate(fields.word('updated_date')),
    deadline: isoDate(fields.word('due_date')),
    parents: fields.words('parent_task_id'),
    impliedParent: dottedParent(id),
    children: fields.words('subtasks'),
    dependsOn: fields.words('dependencies'),
    waitsFor: text.trimStart().startsWith('---') ? undefined : statedIn(body, 'dependsOn'),
    isRetired,
    others: [['status', overruled ? word : undefined], ...fields.rest()],
  }
}

/** A board's last status means finished, unless the board has a `Done` before it. */
function statusIn(workflow: readonly string[], word: string | undefined): SourceStatus {
  const read = statusOf(word, STATUSES)
  const names = workflow.map(foldKey)
  const place = names.indexOf(foldKey(word ?? ''))
  if (read.unknownStatus === undefined || place < 0 || read.status === 'cancelled') return read
  const finishedFrom = names.includes('done') ? names.indexOf('done') : names.length - 1
  if (place < finishedFrom) return read.status === 'done' ? { ...read, status: 'validating' } : read
  return place === finishedFrom ? { ...read, status: 'done' } : read
}

const withoutAt = (name: string): string => name.replace(/^@/, '')

/** Their times are in UTC, and early releases wrote the day first. */
function isoDate(text: string | undefined): string | undefined {
  return text
    ?.replace(/^(\d\d)[-/.](\d\d)[-/.](\d\d)$/, '20$3-$2-$1')
    .replace(
      /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d)(:\d\d)?$/,
      (_, day, time, seconds = ':00') => `${day}T${time}${seconds}Z`,
    )
}

/** The text between and around the section markers, which mean nothing on a card. */
function partsOf(text: string): { body: string[]; comments: SourceComment[] } {
  const lines = text.split('\n')
  const markers = lines.map((line) => (line.startsWith('<') ? MARKER.exec(line.toUpperCase()) : null))
  const lastEnd = new Map(markers.flatMap((marker, index) => (marker?.[2] === 'END' ? [[marker[1], index]] : [])))
  const body: string[] = []
  const comments: SourceComment[] = []
  let open: string | undefined
  let from = 0
  for (const [index, marker] of markers.entries()) {
    const [, name, edge] = marker ?? []
    const opens = open === undefined && edge === 'BEGIN' && (lastEnd.get(name) ?? -1) > index
    if (!opens && (name === undefined || name !== open)) continue
    const part = lines.slice(from, index).join('\n')
    if (open === 'COMMENTS') body.push(takeComments(part, comments))
    else if (open === 'AC' || open === 'DOD') body.push(part.replace(/^(- \[[ xX]\] )#\d+ /gm, '$1'))
    else body.push(name === 'COMMENTS' ? part.trimEnd().replace(/(?:^|\n)## Comments$/i, '') : part)
    open = edge === 'BEGIN' ? name : undefined
    from = index + 1
  }
  return { body: [...body, lines.slice(from).join('\n')], comments }
}

/** Gives the text that is no comment. */
function takeComments(part: string, comments: SourceComment[]): string {
  return part.replace(/<!-- COMMENT:BEGIN/i.test(part) ? OLDER_COMMENT : COMMENT, (_, head: string, text: string) => {
    const field = (name: string): string | undefined => new RegExp(`^${name}:(.*)`, 'im').exec(head)?.[1]?.trim()
    comments.push({ by: withoutAt(field('author') ?? ''), at: isoDate(field('created')), text })
    return ''
  })
}

// beads: its export, with one issue a line; or the array that `bd list --json` prints.

import { foldKey } from '../../card/keys.js'
import { groupBy } from '../../text/collect.js'
import { fencesOf } from '../../text/markdown-blocks.js'
import { nameOf } from '../../text/paths.js'
import { parseJson, SourceRecord } from '../record.js'
import {
  dottedParent,
  type Reader,
  type Reading,
  type SourceFile,
  type SourceTask,
  section,
  Unreadable,
} from '../source.js'
import { type StatusTable, statusOf } from '../status.js'

const STATUSES: StatusTable = {
  open: 'drafting',
  inprogress: 'processing',
  hooked: 'processing',
  deferred: 'paused',
  pinned: 'paused',
  closed: 'done',
}

const NOT_WORK = ['message', 'event', 'agent', 'role', 'rig']
const HOLDS_BACK = ['blocks', 'waitsfor', 'conditionalblocks']

export const readBeads: Reader = (files, reading) => {
  const isDeletions = ({ path }: SourceFile): boolean => nameOf(path).toLowerCase() === 'deletions.jsonl'
  const deleted = new Set<string | undefined>()
  for (const file of files.filter(isDeletions)) eachRecord(file, reading, (record) => deleted.add(record.word('id')))
  for (const file of files.filter((other) => !isDeletions(other))) {
    // Some releases leave out a priority of 0, which is the highest.
    const missingPriority = /"priority":\s*0/.test(file.text) ? undefined : '0'
    eachRecord(file, reading, (record, where) => {
      if (record.peek('_schema') !== undefined && record.peek('id') === undefined) return
      const id = record.word('id')
      const reason = id !== undefined && deleted.has(id) ? 'deleted' : whyNoTask(record)
      if (reason) reading.skipped.push({ id: id ?? where, reason })
      else if (id === undefined) throw new Unreadable('it has no id')
      else reading.add(taskIn(record, id, where, missingPriority))
    })
  }
}

function eachRecord(
  { path, text }: SourceFile,
  reading: Reading,
  read: (record: SourceRecord, where: string) => void,
): void {
  const readAt = (where: string, value: () => unknown): boolean =>
    reading.attempt(where, () => read(new SourceRecord(value()), where))
  if (/^\s*\[/.test(text)) {
    reading.attempt(path, () => {
      for (const [index, item] of (parseJson(text) as unknown[]).entries())
        readAt(`${path}, item ${index + 1}`, () => item)
    })
  } else {
    for (const [index, line] of text.split('\n').entries())
      if (line.trim() !== '') readAt(`${path}:${index + 1}`, () => parseJson(line))
  }
}

function whyNoTask(record: SourceRecord): string | undefined {
  const lowerCase = (key: string): string => String(record.peek(key) ?? '').toLowerCase()
  const kind = record.word('_type')?.toLowerCase() ?? 'issue'
  if (lowerCase('status') === 'tombstone') return 'deleted'
  if (kind !== 'issue') return `not work (${kind})`
  if (record.peek('ephemeral') === true || record.peek('wisp') === true) return 'not work (ephemeral)'
  if (record.peek('is_template') === true) return 'not work (template)'
  return NOT_WORK.includes(lowerCase('issue_type')) ? `not work (${lowerCase('issue_type')})` : undefined
}

function taskIn(record: SourceRecord, id: string, where: string, missingPriority: string | undefined): SourceTask {
  const links = groupBy(record.records('dependencies', 'depends_on_id'), (link) => {
    const type = link.word('type') ?? 'blocks'
    return HOLDS_BACK.includes(foldKey(type)) ? 'blocks' : type.toLowerCase()
  })
  const targets = new Map(
    Array.from(links, ([type, group]) => [type, group.flatMap((link) => link.word('depends_on_id') ?? [])]),
  )
  const status = statusOf(record.word('status'), STATUSES)
  const criteria = record.text('acceptance_criteria')
  record.drop('content_hash', 'dependency_count', 'dependent_count', 'comment_count')
  return {
    id,
    where,
    title: record.text('title'),
    ...(record.peek('pinned') === true && status.status === 'drafting' ? { status: 'paused' } : status),
    body: [
      record.text('description'),
      ...section('Design', record.text('design')),
      ...section('Acceptance criteria', criteria && asChecklist(criteria)),
      ...section('Notes', record.text('notes')),
      ...section('Close reason', record.text('close_reason')),
    ],
    comments: record.records('comments', 'text').map((comment) => ({
      at: comment.word('created_at'),
      by: comment.word('author'),
      text: comment.text('text') ?? '',
    })),
    category: record.word('issue_type'),
    priority: (record.word('priority') ?? missingPriority)?.replace(/^\d$/, 'P$&'),
    labels: record.words('labels'),
    assignees: [record.word('assignee') ?? []].flat(),
    requester: record.word('created_by'),
    artifacts: [record.word('external_ref') ?? []].flat(),
    created: record.word('created_at'),
    updated: record.word('updated_at'),
    deadline: record.word('due_at'),
    scheduledAt: record.word('defer_until'),
    parents: targets.get('parent-child') ?? [],
    impliedParent: dottedParent(id),
    dependsOn: targets.get('blocks') ?? [],
    others: [...[...targets].filter(([type]) => type !== 'blocks' && type !== 'parent-child'), ...record.rest()],
  }
}

/** Criteria are free text there. Each item of its list gets a box or, if it has no list, each line. */
function asChecklist(given: string): string {
  const text = given.replace(/\r\n?/g, '\n')
  const fences = fencesOf(text)
  const hasList = /^(?:[-*+]|\d+[.)])[ \t]/m.test(text)
  const start = hasList ? /^(?:[-*+]|\d+[.)])[ \t]+(?=\S)(?!\[[ xX]\])/gm : /^(?=[^\s#>|])/gm
  return text.replace(start, (marker: string, at: number) =>
    fences.some((fence) => at >= fence.start && at < fence.end) ? marker : `${marker || '- '}[ ] `,
  )
}

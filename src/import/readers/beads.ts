// beads: its export, with one issue a line; or the array that `bd list --json` prints.

import { foldKey } from '../../card/keys.js'
import { groupBy } from '../../text/collect.js'
import { nameOf } from '../../text/paths.js'
import { isObject, parseJson, SourceRecord } from '../record.js'
import {
  dottedParent,
  type Reader,
  type Reading,
  type SourceFile,
  type SourceTask,
  section,
  Unreadable,
} from '../source.js'
import { isFinished, type StatusTable, statusOf } from '../status.js'
import { criteriaIn } from './criteria.js'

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
      if (reason)
        reading.skipped.push({
          id: id ?? where,
          reason,
          updated: record.word('deleted_at') ?? record.word('updated_at'),
        })
      else if (id === undefined) throw new Unreadable('it has no id')
      else reading.add(taskIn(record, id, where, missingPriority))
    })
  }
  // A molecule only holds its steps. With one of them open it is not ready, and pausing it would hold them back.
  const parents = new Set(
    reading.tasks.flatMap((task) => (isFinished(task.status) ? [] : [...(task.parents ?? []), task.impliedParent])),
  )
  for (const [index, task] of reading.tasks.entries())
    if (task.category === 'molecule' && !parents.has(task.id))
      reading.tasks[index] = { ...task, waitsFor: 'steps, as it is a molecule of beads' }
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

/** An export has links, and `bd show --json` the issues that they lead to. */
function linksIn(record: SourceRecord): SourceRecord[] {
  const [first] = [record.peek('dependencies')].flat()
  return record.records('dependencies', isObject(first) && 'dependency_type' in first ? 'id' : 'depends_on_id')
}

/** `bd ready` offers neither of these types: something other than a worker closes them. */
function awaitedBy(record: SourceRecord): string | undefined {
  const type = foldKey(String(record.peek('issue_type')))
  if (type === 'mergerequest') return 'the merge queue of beads'
  const awaited = [record.peek('await_type'), record.peek('await_id')].filter(Boolean).join(' ')
  if (type !== 'gate' && awaited === '') return undefined
  return `${awaited.replace(/^human\b/, 'a person') || 'its condition'} (a gate of beads)`
}

/** Another project's work. Unlike an issue that is gone, it still holds this one back. */
const isExternal = (id: string): boolean => id.startsWith('external:')

function taskIn(record: SourceRecord, id: string, where: string, missingPriority: string | undefined): SourceTask {
  const links = groupBy(linksIn(record), (link) => {
    const type = link.word('type') ?? link.word('dependency_type') ?? 'blocks'
    if (foldKey(type) === 'parentchild') return 'parent-child'
    return HOLDS_BACK.includes(foldKey(type)) ? 'blocks' : type.toLowerCase()
  })
  const targets = new Map(
    Array.from(links, ([type, group]) => [
      type,
      group.flatMap((link) => link.word('depends_on_id') ?? link.word('id') ?? []),
    ]),
  )
  const status = statusOf(record.word('status'), STATUSES)
  const blockers = targets.get('blocks') ?? []
  const waitsFor = awaitedBy(record) ?? (blockers.filter(isExternal).join(', ') || undefined)
  record.drop('content_hash', 'dependency_count', 'dependent_count', 'comment_count')
  return {
    id,
    where,
    title: record.text('title'),
    ...(record.peek('pinned') === true && status.status === 'drafting' ? { status: 'paused' } : status),
    body: [
      record.text('description'),
      ...section('Design', record.text('design')),
      ...criteriaIn(record),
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
    parents: targets.get('parent-child') ?? record.words('parent'),
    impliedParent: dottedParent(id),
    dependsOn: blockers,
    waitsFor,
    others: [...[...targets].filter(([type]) => type !== 'blocks' && type !== 'parent-child'), ...record.rest()],
  }
}

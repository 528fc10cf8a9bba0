// Task Master: one JSON file, with a list of tasks for each tag.

import { isObject, parseJson, SourceRecord } from '../record.js'
import { type Reader, type Reading, type SourceComment, type SourceTask, section, Unreadable } from '../source.js'
import { type StatusTable, statusOf } from '../status.js'
import { criteriaIn } from './criteria.js'

const STATUSES: StatusTable = {
  pending: 'drafting',
  inprogress: 'processing',
  review: 'validating',
  deferred: 'paused',
  completed: 'done',
}

const DEFAULT_TAG = 'master'
/** Their tool nests one level, and models that write the file nest a few. Deeper ones stay on the card as data. */
const MAX_DEPTH = 8
/** Their repair command takes a subtask's dependency from here up for a task. */
const FIRST_TASK_NUMBER = 100
const PROGRESS_NOTE =
  /<info added on ([^<>\n]{1,60})>([^<]*(?:<(?!\/?info added)[^<]*)*)<\/info added on [^<>\n]{1,60}>/g

interface List {
  readonly where: string
  readonly tag: string
  readonly parent?: { readonly task: SourceTask; readonly number: string }
  readonly depth: number
}

export const readTaskMaster: Reader = (files, reading) => {
  for (const { path, text } of files) {
    reading.attempt(path, () => {
      const file = parseJson(text)
      if (!isObject(file) || !/"tasks"/i.test(text))
        throw new Unreadable('expected an object with "tasks", or with tags that have them')
      readTags(file, path, reading)
    })
  }
}

/** Files that were not written by their tool may have the tags further in, such as under `tags`. */
function readTags(holder: Record<string, unknown>, place: string, reading: Reading, depth = 0): void {
  for (const [tag, value] of Object.entries(holder)) {
    const where = `${place}, ${tag}`
    const tasks = isObject(value) ? new SourceRecord(value).peek('tasks') : undefined
    if (Array.isArray(tasks)) readList(tasks, { where, tag, depth: 0 }, reading)
    else if (/^tasks$/i.test(tag) && Array.isArray(value))
      readList(value, { where, tag: DEFAULT_TAG, depth: 0 }, reading)
    else if (depth === 0 && (tasks !== undefined || /^(?:tasks|master)$/i.test(tag) || Array.isArray(value)))
      reading.damaged.push({ where, cause: 'expected a list under "tasks"' })
    else if (isObject(value) && depth < MAX_DEPTH) readTags(value, where, reading, depth + 1)
  }
}

function readList(items: readonly unknown[], list: List, reading: Reading): void {
  const { tag, parent, depth } = list
  // Each tag counts from 1.
  const idOf = (number: string): string => (tag === DEFAULT_TAG ? number : `${tag}:${number}`)
  const within = (number: string): string => (parent && !number.includes('.') ? `${parent.number}.${number}` : number)
  const siblings = new Set(items.map((item) => (isObject(item) ? String(item.id) : undefined)))
  // Some boards have words for ids. One that no sibling has names a task.
  const dependencyOn = (number: string): string =>
    idOf(siblings.has(number) || Number(number) < FIRST_TASK_NUMBER ? within(number) : number)

  for (const [index, item] of items.entries()) {
    const where = `${list.where}, ${parent ? 'subtask' : 'item'} ${index + 1}`
    reading.attempt(where, () => {
      const record = new SourceRecord(item)
      const ownNumber = record.word('id')
      if (ownNumber === undefined) throw new Unreadable('it has no id')
      const number = within(ownNumber)
      const subtasks = depth < MAX_DEPTH ? record.items('subtasks') : []
      if (parent) record.drop('parentId', 'parentTaskId')
      const task: SourceTask = {
        id: idOf(number),
        where,
        title: record.text('title'),
        ...statusOf(record.word('status'), STATUSES),
        ...textsIn(record),
        priority: record.word('priority'),
        labels: [...(tag === DEFAULT_TAG ? [] : [tag]), ...record.words('labels'), ...record.words('tags')],
        assignees: record.words('assignee'),
        created: record.word('createdAt'),
        updated: record.word('updatedAt'),
        nestedIn: parent?.task.where,
        dependsOn: record.words('dependencies').map(dependencyOn),
        others: record.rest(),
      }
      reading.add(task)
      readList(subtasks, { where, tag, parent: { task, number }, depth: depth + 1 }, reading)
    })
  }
}

function textsIn(record: SourceRecord): Pick<SourceTask, 'body' | 'comments'> {
  const comments: SourceComment[] = []
  const details = record.text('details')?.replace(PROGRESS_NOTE, (_, at: string, text: string) => {
    comments.push({ at, text })
    return ''
  })
  const body = [
    record.text('description'),
    ...section('Details', details?.trim() ? details : undefined),
    ...criteriaIn(record),
    ...section('Test strategy', record.text('testStrategy')),
  ]
  return { body, comments }
}

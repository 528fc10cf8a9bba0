// beans: one markdown file a task, with its id in its name.

import { beanIdOf } from '../../board/foreign-task.js'
import { stemOf } from '../../board/names.js'
import { nameOf } from '../../text/paths.js'
import { isObject } from '../record.js'
import { type Reader, type SourceFile, type SourceTask, Unreadable } from '../source.js'
import { type StatusTable, statusOf } from '../status.js'
import { statedIn } from './attributes.js'
import { readTaskFile } from './task-file.js'

const STATUSES: StatusTable = {
  todo: 'drafting',
  open: 'drafting',
  backlog: 'drafting',
  draft: 'paused',
  inprogress: 'processing',
  completed: 'done',
  scrapped: 'cancelled',
}

export const readBeans: Reader = (files, reading) => {
  for (const file of files) reading.attempt(file.path, () => reading.add(taskIn(file)))
}

function taskIn({ path, text }: SourceFile): SourceTask {
  const { fields, comments, body } = readTaskFile(text)
  const title = fields?.text('title')
  const status = fields?.word('status')
  if (!fields || (title ?? status) === undefined)
    throw new Unreadable('it is no bean: it has no frontmatter with a title or a status')
  const id = beanIdOf(stemOf(nameOf(path)), comments[0])
  // Early releases had one list for all links, with items such as `- parent: <id>`.
  const links = fields
    .items('links')
    .flatMap((link): [string, unknown][] => (isObject(link) ? Object.entries(link) : [['links', link]]))
  const linked = (type: string): string[] => links.flatMap(([key, target]) => (key === type ? String(target) : []))
  return {
    id,
    where: path,
    title,
    ...statusOf(status ?? statedIn(body, 'status'), STATUSES),
    body: [body, ...comments.filter((comment) => comment !== id)],
    category: fields.word('type'),
    priority: fields
      .word('priority')
      ?.replace(/^normal$/i, 'medium')
      .replace(/^deferred$/i, 'P4'),
    labels: fields.words('tags'),
    created: fields.word('created_at'),
    updated: fields.word('updated_at'),
    parents: [...fields.words('parent'), ...linked('parent')],
    dependsOn: fields.words('blocked_by'),
    blocks: [...fields.words('blocking'), ...linked('blocks')],
    others: [...links.filter(([key]) => key !== 'parent' && key !== 'blocks'), ...fields.rest()],
  }
}

import { join } from 'node:path'
import { readBody } from '../../src/card/body.js'
import { importBoard } from '../../src/library/index.js'
import { makeBundle, writeFiles } from '../support/files.js'

/** A project with an empty board and these files. */
export function makeProject(files) {
  const { bundle, root, read } = makeBundle({})
  writeFiles(bundle, files)
  const known = new Map()
  function run(path, more = {}) {
    const result = importBoard({ root }, { path: join(bundle, path), ...more })
    for (const card of result.cards) known.set(card.stem, card.fields.source.replace(/^\w+:/, ''))
    const cards = result.cards.map(({ stem, path, title, status, ready, archived, parent, dependsOn, fields }) => {
      const text = read(path)
      const body = text.slice(text.indexOf('\n---\n') + 6).trimEnd()
      const { notes, checklist } = readBody(body)
      return {
        ...{ id: known.get(stem), stem, title, status, ready, archived, fields, text, body },
        parent: known.get(parent),
        dependsOn: dependsOn.map((other) => known.get(other)),
        notes: notes.map(({ at, by, text }) => ({ at, by, text })),
        checklist: checklist.map(({ text, done }) => `${done ? '[x]' : '[ ]'} ${text}`),
      }
    })
    return { ...result, cards, card: (id) => cards.find((card) => card.id === id || card.title === id) }
  }
  return { top: bundle, root, run, write: (more) => writeFiles(bundle, more) }
}

export const taskFile = (fields, body = '') => `---\n${fields.join('\n')}\n---\n${body}`
export const jsonLines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('')

export const backlogTask = (id, fields = [], body = '', folder = 'tasks') => ({
  [`backlog/${folder}/${id.toLowerCase()} - A-task.md`]: taskFile(
    [`id: ${id}`, ...fields, ...[`title: Task ${id}`, 'status: To Do'].filter((line) => !hasKey(fields, line))],
    body,
  ),
})

const hasKey = (fields, line) => fields.some((field) => field.split(':')[0] === line.split(':')[0])

export const bead = (id, more = {}) => ({
  id,
  title: `Issue ${id}`,
  status: 'open',
  priority: 2,
  issue_type: 'task',
  ...more,
})
export const beadLinks = (...links) => ({ dependencies: links.map(([type, id]) => ({ type, depends_on_id: id })) })
export const masterTasks = (...tasks) =>
  JSON.stringify({
    master: {
      tasks: tasks.map((task, index) => ({
        id: index + 1,
        status: 'pending',
        ...(task.title ? task : { title: task }),
      })),
    },
  })
export const gitHubIssue = (number, more = {}, repository = 'o/r') => ({
  number,
  title: `Issue ${number}`,
  body: '',
  state: 'OPEN',
  url: `https://github.com/${repository}/issues/${number}`,
  ...more,
})
export const BEADS = '.beads/issues.jsonl'

// What a single checkout would hold after some commands. It is the judge of the rule, and shares no code with the product.

import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

export const blank = (title) => ({
  title,
  status: 'drafting',
  priority: '',
  assignee: '',
  labels: [],
  needs: [],
  text: '',
  items: {},
  notes: [],
})

export const isFinished = ({ status }) => status === 'done' || status === 'cancelled'

/** In one order, and with no more than both a listing and a file can tell. */
export function normal(cards) {
  const one = (card) => ({
    ...card,
    labels: card.labels.toSorted(),
    needs: card.needs.toSorted(),
    notes: card.notes.toSorted(),
    archived: card.archived ?? isFinished(card),
    conflicts: card.conflicts ?? [],
  })
  return cards.map(one).sort((a, b) => (a.title < b.title ? -1 : 1))
}

const slugOf = (stem) => stem.slice(16)

function bodyIn(text) {
  return {
    text: text.match(/^Text.*/gm)?.join('\n') ?? '',
    items: Object.fromEntries(Array.from(text.matchAll(/^- \[(.)\] (.*)/gm), ([, box, item]) => [item, box === 'x'])),
    notes: text.match(/(?<=^> )note.*/gm) ?? [],
  }
}

export function fromJson({ title, status, fields, assignee, labels, dependsOn, body, archived, conflicts }) {
  const known = { priority: fields.priority ?? '', assignee: assignee ?? '', needs: dependsOn.map(slugOf) }
  return { title, status, labels, archived, conflicts, ...known, ...bodyIn(body) }
}

export function fromFiles(root) {
  const paths = readdirSync(root, { recursive: true }).filter((path) => /^(?:archive.)?one-shots.\d.*\.md$/.test(path))
  return paths.map((path) => {
    const [, head, body] = readFileSync(join(root, path), 'utf8').split(/^---\n/m)
    const value = (key) => new RegExp(`^${key}: (.*)`, 'm').exec(head)?.[1] ?? ''
    const list = (key) => new RegExp(`^${key}:\\n((?:- .*\\n)+)`, 'm').exec(head)?.[1].match(/(?<=^- ).*/gm) ?? []
    return {
      ...Object.fromEntries(['title', 'status', 'priority', 'assignee'].map((key) => [key, value(key)])),
      labels: list('labels'),
      needs: list('depends_on').map(slugOf),
      archived: path.startsWith('archive'),
      ...bodyIn(body),
    }
  })
}

// Nothing finished or waiting becomes ready unannounced, and fields keep their meaning.

import { describe, expect, test } from 'vitest'
import {
  BEADS,
  backlogTask,
  bead,
  beadLinks,
  gitHubIssue,
  jsonLines,
  makeProject,
  masterTasks,
  taskFile,
} from './project.js'

const containing = (...texts) => texts.map((text) => expect.stringContaining(text))
const states = ({ cards }) => cards.map(({ title, status }) => `${title}: ${status}`)

describe('one id twice', () => {
  const at = (day, more) =>
    bead('a-1', { created_at: '2026-03-01T00:00:00Z', updated_at: `2026-03-0${day}T00:00:00Z`, ...more })

  test.each([
    ['closed last', [at(3, { status: 'closed' }), at(2)], ['Issue a-1: done']],
    ['opened again and retitled', [at(2, { status: 'closed' }), at(3, { title: 'New' })], ['New: drafting']],
    ['of one time', [at(2, { status: 'closed' }), at(2)], ['Issue a-1: done']],
    ['deleted last', [at(3, { status: 'tombstone' }), at(2), bead('a-2')], ['Issue a-2: drafting']],
    [
      'made twice',
      [at(2), at(3, { title: 'Other', created_at: '2026-03-02' })],
      ['Issue a-1: drafting', 'Other: drafting'],
    ],
  ])('in beads, %s', (_, issues, expected) => {
    const result = makeProject({ [BEADS]: jsonLines(...issues) }).run(BEADS)
    expect([states(result), result.warnings]).toEqual([expected, containing('a-1')])
  })

  test('in the other formats, and children follow the version that counts', () => {
    const { run } = makeProject({
      ...backlogTask('task-1'),
      ...backlogTask('task-1', ['status: Done'], '', 'completed'),
      'tasks.json': masterTasks(
        { title: 'A', subtasks: [{ id: 1, title: 'B', status: 'done' }] },
        { id: 1, title: 'A', status: 'done' },
      ),
      'TODO.md': '- [x] T001 A\n- [ ] T001 A\n- [ ] T001 B\n',
    })
    expect(states(run('backlog'))).toEqual(['Task task-1: done'])
    expect(run('tasks.json').cards).toMatchObject([{ status: 'done' }, { parent: '1' }])
    const result = run('TODO.md')
    expect([states(result), result.warnings]).toEqual([
      ['A: done', 'B: drafting'],
      containing('occurs 2 times', '2 tasks have the id T001'),
    ])
  })
})

test('a task file with no frontmatter has the status that it states, or a warning', () => {
  const bodies = [
    '**Status:** Done',
    '## Status\n\n✅ Completed',
    '- Completed: 2026-03-30',
    '```\nStatus: Done\n```',
    'Status: To Do\nDepends on: the audit',
  ]
  const files = bodies.map((body, index) => [`backlog/tasks/task-${index} - A.md`, `# A\n\n${body}\n`])
  const { cards, warnings } = makeProject(Object.fromEntries(files)).run('backlog')
  expect(cards.map(({ status }) => status)).toEqual(['done', 'done', 'done', 'drafting', 'blocked'])
  expect(warnings).toContain('a missing status is taken for drafting on 1 task: task-3')
})

test.each([
  ['tasks.json', masterTasks({ title: 'A', dependencies: [{ task: 2 }] })],
  ['tasks.json', masterTasks({ title: 'A', dependsOn: [2] })],
  [BEADS, jsonLines(bead('a-1', { dependencies: { blocks: ['a-2'] } }))],
  [BEADS, jsonLines(bead('a-1', beadLinks(['blocked-by', 'a-2'])))],
  [BEADS, jsonLines(bead('a-1', { defer_until: 'next spring' }))],
  [BEADS, jsonLines(bead('a-1', { issue_type: 'gate', await_type: 'human' }))],
  [BEADS, jsonLines(bead('a-1', { issue_type: 'merge-request' }))],
  [BEADS, jsonLines(bead('a-1', { issue_type: 'molecule' }))],
  ['i.json', JSON.stringify([gitHubIssue(1, { blockedBy: { edges: [{ node: { number: 2 } }] } })])],
  ['i.json', JSON.stringify([gitHubIssue(1, { labels: [{ name: 'status: blocked' }] })])],
  ['.beans/a1--a.md', taskFile(['# a1', 'title: A', 'status: todo', 'links:', '- blocked_by: b2'])],
  [
    'backlog/tasks/task-1 - A.md',
    taskFile(['id: task-1', 'title: A', 'status: To Do', 'dependencies:', '- id: task-2']),
  ],
  ['TODO.md', '- [ ] Dig (waiting for the permit)'],
  ['TODO.md', '- [ ] Dig (blocked: waiting for the permit)'],
  ['TODO.md', '- [ ] Dig [on hold - no spade]'],
  ['TODO.md', '- [ ] Dig\n  - **Blocker:** no spade'],
  ['TODO.md', '## ⛔ Blocked\n- [ ] Dig'],
])('a task that waits is blocked, with a warning: %s %s', (path, text) => {
  expect(makeProject({ [path]: text }).run(path)).toMatchObject({
    cards: [{ status: 'blocked', ready: false }],
    warnings: containing('is taken for blocked on 1 task'),
  })
})

test('the steps of a molecule are ready, and dependencies in other known shapes are links', () => {
  const { run } = makeProject({
    [BEADS]: jsonLines(
      bead('a-1', { issue_type: 'molecule' }),
      bead('a-2', beadLinks(['parent-child', 'a-1'])),
      bead('a-3', { dependencies: [{ id: 'a-2', dependency_type: 'blocks' }] }),
    ),
    'i.json': JSON.stringify([gitHubIssue(1), gitHubIssue(2, { body: 'Like #9.\r\n**Blocked by:** #1' })]),
  })
  expect(run(BEADS).cards).toMatchObject([{ ready: false }, { ready: true }, { dependsOn: ['a-2'] }])
  expect(run('i.json').card('2').dependsOn).toEqual(['1'])
})

test("Task Master's criteria are a checklist, from a text or a list", () => {
  const tasks = masterTasks(
    { title: 'A', acceptanceCriteria: '- deep\n- straight' },
    { title: 'B', acceptanceCriteria: ['dry, and flat'] },
  )
  const { cards } = makeProject({ 'tasks.json': tasks }).run('tasks.json')
  expect(cards.map(({ checklist }) => checklist)).toEqual([['[ ] deep', '[ ] straight'], ['[ ] dry, and flat']])
})

test('a milestone gets its title, archived too, and from one task file', () => {
  const { run } = makeProject({
    ...backlogTask('task-1', ['milestone: m-0']),
    ...backlogTask('task-2', ['milestone: M-1']),
    'backlog/milestones/m-0 - first.md': taskFile(['id: m-0', 'title: "First frost"']),
    'backlog/archive/milestones/m-1 - old.md': taskFile(['id: m-1', 'title: Harvest']),
  })
  expect(run('backlog/tasks/task-1 - A-task.md').cards[0].fields.milestone).toBe('First frost')
  expect(run('backlog').cards).toMatchObject([{ fields: { milestone: 'Harvest' } }])
})

test('no card is created after it was updated, and none has an empty field', () => {
  const { run } = makeProject({
    'tasks.json': masterTasks('A', { title: 'B', updatedAt: '2026-03-30T08:00:00.000Z' }),
    'TODO.md': '- [ ] C\n- [ ] D\n',
    ...backlogTask('task-1', ['created_date: 2026-03-30 08:00', 'updated_date: 2026-03-30']),
    ...backlogTask('task-2', ['created_date: 2026-03-30 08:00', 'updated_date: 2026-03-01']),
  })
  const cards = ['tasks.json', 'TODO.md', 'backlog'].flatMap((path) => run(path).cards)
  for (const { fields, text } of cards) {
    expect(Date.parse(fields.created)).toBeLessThanOrEqual(Date.parse(fields.updated))
    expect(text).not.toMatch(/: (?:null|\[\])$/m)
  }
  expect([cards[1].fields.updated, cards[5].fields.source_updated]).toEqual(['2026-03-30T08:00:00.000Z', '2026-03-01'])
})

test('GitHub: a deleted account is nobody, and comments that gh cut get a warning', () => {
  const comments = Array.from({ length: 100 }, () => ({ author: { login: 'ghost' }, body: 'Hi' }))
  const issues = [gitHubIssue(1, { author: { is_bot: true, login: 'app/' }, comments })]
  const { cards, warnings } = makeProject({ 'i.json': JSON.stringify(issues) }).run('i.json')
  expect([cards[0].fields.requester, cards[0].notes[0].by]).toEqual([undefined, 'unknown'])
  expect(warnings).toEqual(containing('1 has 100 comments'))
})

test('Task Master: tags that are further in the file are read', () => {
  const file = { version: '1.0', tags: { ...JSON.parse(masterTasks('A')), beds: JSON.parse(masterTasks('B')).master } }
  const { cards } = makeProject({ 'tasks.json': JSON.stringify(file) }).run('tasks.json')
  expect(cards.map(({ id }) => id)).toEqual(['1', 'beds:1'])
})

test("beads: another project's work holds an issue back, and a parent link may have any spelling", () => {
  const issues = [
    bead('a-1', beadLinks(['blocks', 'external:farm:soil'])),
    bead('a-2', beadLinks(['parent_child', 'a-1'])),
  ]
  expect(makeProject({ [BEADS]: jsonLines(...issues) }).run(BEADS).cards).toMatchObject([
    { status: 'blocked', fields: { reason: 'waits for external:farm:soil' } },
    { parent: 'a-1' },
  ])
})

test.each([
  ['## Blocked by\r\n\r\n- #1\r\n- [ ] o/r#2 (soil)\r\n\r\n## Steps\r\n- #9', { dependsOn: ['1', '2'] }],
  ['- **Depends on:**\n  - #1\n- #2 is alike', { dependsOn: ['1'] }],
  ['Depends on https://github.com/o/r/issues/1, #2', { dependsOn: ['1', '2'] }],
  ['Blocked by o/other#1', { dependsOn: [], status: 'blocked' }],
  ['Blocked by the permit', { status: 'blocked' }],
  ['## Blocked by\n\nNone - can start now', { ready: true }],
  ['Depends on the platform.\n```\nBlocked by CORS\n```', { ready: true }],
])('GitHub: the dependencies in the text %j', (body, card) => {
  const issues = [gitHubIssue(1), gitHubIssue(2), gitHubIssue(3, { body })]
  expect(
    makeProject({ 'i.json': JSON.stringify(issues) })
      .run('i.json')
      .card('3'),
  ).toMatchObject(card)
})
